// Package opencv is the two-radius blast and the labelling of pieces, written on
// OpenCV as a peer for Crater's. It runs on one thread.
package opencv

// #cgo CXXFLAGS: -O2 -std=c++17 -I/usr/include/opencv4
// #cgo LDFLAGS: -lopencv_imgproc -lopencv_core
// long cv_blast(unsigned char *pixels, int width, int height, const int *centers, int count, int radius, int outer, int by_components);
// int cv_pieces(unsigned char *pixels, int width, int height);
import "C"

import "image"

// BlastByFloodFill does a connected blast at each centre, all of which are
// ground, on a level of bytes (0 air, 1 ground, 2 rock). It returns the pixels removed.
func BlastByFloodFill(pixels []uint8, size image.Point, centers []image.Point, radius, outer int) int {
	return blast(pixels, size, centers, radius, outer, 0)
}

// BlastByComponents is BlastByFloodFill with connectedComponents in place of floodFill.
func BlastByComponents(pixels []uint8, size image.Point, centers []image.Point, radius, outer int) int {
	return blast(pixels, size, centers, radius, outer, 1)
}

// blast crosses into C++ once for all the centres.
func blast(pixels []uint8, size image.Point, centers []image.Point, radius, outer int, byComponents C.int) int {
	flat := make([]C.int, 0, 2*len(centers))
	for _, p := range centers {
		flat = append(flat, C.int(p.X), C.int(p.Y))
	}
	return int(C.cv_blast((*C.uchar)(&pixels[0]), C.int(size.X), C.int(size.Y), &flat[0], C.int(len(centers)),
		C.int(radius), C.int(outer), byComponents))
}

// Pieces counts the 8-connected pieces of the non-zero pixels.
func Pieces(pixels []uint8, size image.Point) int {
	return int(C.cv_pieces((*C.uchar)(&pixels[0]), C.int(size.X), C.int(size.Y)))
}
