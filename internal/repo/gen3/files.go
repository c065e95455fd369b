package main

import "slices"

// sharedFiles lists the files of package collide that hold for any number of axes.
// A file that is not listed has no 3D form, or one written by hand.
var sharedFiles = slices.Concat(shapeFiles, indexFiles)

var shapeFiles = []string{
	"bench_test.go",
	"box.go",
	"circle.go",
	"contract_test.go",
	"digest_test.go",
	"encode.go",
	"encode_test.go",
	"group.go",
	"group_push.go",
	"group_push_test.go",
	"hit.go",
	"inline_test.go",
	"random_test.go",
	"rotated.go",
	"seam.go",
	"seam_test.go",
	"shapes_test.go",
	"vec.go",
}

var indexFiles = []string{
	"goroutines_test.go",
	"index.go",
	"index_encode.go",
	"index_encode_test.go",
	"index_merged.go",
	"index_merged_test.go",
	"index_pairs.go",
	"index_pairs_test.go",
	"pairs_cache.go",
	"slab.go",
	"index_sweep.go",
	"index_test.go",
	"move.go",
	"move_test.go",
	"pairs.go",
	"search.go",
	"sieve.go",
	"sort.go",
	"sort_test.go",
	"tree.go",
	"tree_test.go",
	"simd_other.go",
}
