// Package determinism is one test: a scene that uses the whole core, and must
// give the same bits on every platform. .ci/run plays it on each.
package determinism
