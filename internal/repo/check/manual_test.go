package check

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// readAll returns the repository's files with a suffix, by path.
func readAll(t *testing.T, suffix string) map[string]string {
	files, tree := map[string]string{}, os.DirFS(root)
	err := fs.WalkDir(tree, ".", func(name string, d fs.DirEntry, err error) error {
		if err == nil && d.IsDir() && name != "." && strings.HasPrefix(d.Name(), ".") {
			return fs.SkipDir
		}
		if err != nil || !strings.HasSuffix(name, suffix) {
			return err
		}
		text, err := fs.ReadFile(tree, name)
		files[name] = string(text)
		return err
	})
	if err != nil || len(files) == 0 {
		t.Fatalf("read %d %s files: %v", len(files), suffix, err)
	}
	return files
}

func squeeze(code string) string { return strings.Join(strings.Fields(code), " ") }

// Each sample is part of a Go file, so the compiler checks it with the rest.
func TestGoSamplesAreCompiled(t *testing.T) {
	var sources []string
	for _, code := range readAll(t, ".go") {
		sources = append(sources, squeeze(code))
	}
	samples, block := 0, regexp.MustCompile("(?s)```go\r?\n(.*?)```")
	for page, text := range readAll(t, ".md") {
		for _, match := range block.FindAllStringSubmatch(text, -1) {
			samples++
			sample := squeeze(match[1])
			if !slices.ContainsFunc(sources, func(code string) bool { return strings.Contains(code, sample) }) {
				t.Errorf("%s: no Go file has this sample:\n%s", page, match[1])
			}
		}
	}
	if samples == 0 {
		t.Error("found no samples")
	}
}

func anchors(page string) (names []string) {
	punctuation := regexp.MustCompile(`[^\pL\d -]`)
	for _, heading := range regexp.MustCompile(`(?m)^#+ (.*)`).FindAllStringSubmatch(page, -1) {
		names = append(names, strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(heading[1]), ""), " ", "-"))
	}
	return names
}

func TestLinksLeadSomewhere(t *testing.T) {
	pages, link := readAll(t, ".md"), regexp.MustCompile(`\]\(([^)#: ]*)(?:#([^) ]*))?\)`)
	code := regexp.MustCompile("(?s)```.*?```")
	for page, text := range pages {
		for _, match := range link.FindAllStringSubmatch(code.ReplaceAllString(text, ""), -1) {
			target := page
			if match[1] != "" {
				target = path.Join(path.Dir(page), match[1])
			}
			if _, err := os.Stat(path.Join(root, target)); err != nil || match[2] != "" && !slices.Contains(anchors(pages[target]), match[2]) {
				t.Errorf("%s: broken link %s", page, match[0][1:])
			}
		}
		if name, ok := strings.CutPrefix(page, "docs/"); ok && name != "README.md" && !strings.Contains(pages["docs/README.md"], "("+name+")") {
			t.Errorf("the manual's front page does not list %s", page)
		}
	}
	if !strings.Contains(pages["README.md"], "(docs/README.md)") {
		t.Error("the README does not lead to the manual's front page")
	}
}
