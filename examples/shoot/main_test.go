package main

func Example() {
	main()
	// Output: 1991 pixels fell. At rest: true
}
