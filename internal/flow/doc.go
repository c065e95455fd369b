// Package flow moves powder and liquid.
package flow
