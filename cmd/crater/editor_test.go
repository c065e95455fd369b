package main

import (
	"encoding/json"
	"os"
	"strings"
	"testing"
)

const (
	tiledMap = `<map orientation="orthogonal" width="3" height="1" tilewidth="1" tileheight="1">
<tileset firstgid="1" tilewidth="1" tileheight="1"><image source="../tiles.png"/>
<tile id="1"><properties><property name="material" value="Ice"/></properties></tile></tileset>
<layer name="Front"><data encoding="csv">2,0,1</data></layer>
<objectgroup name="Spawns"><object id="1" name="start" x="1" y="0.5"><point/></object></objectgroup></map>`

	ldtkProject = `{"defs":{"layers":[{"uid":1,"intGridValues":[{"value":1,"color":"#FF0000"}]}]},"levels":[{"identifier":"First"},
{"identifier":"Second","pxWid":2,"pxHei":1,"layerInstances":[{"__type":"IntGrid","__cWid":2,"__cHei":1,"__gridSize":1,"layerDefUid":1,"intGridCsv":[0,1]}]}]}`
)

func inEditorsFolder(t *testing.T) {
	inFolder(t, "tiles.png", "#B")
	check(t, os.Mkdir("maps", 0o777))
	check(t, os.WriteFile("maps/a.tmx", []byte(tiledMap), 0o666))
	check(t, os.WriteFile("b.ldtk", []byte(ldtkProject), 0o666))
}

func TestEveryCommandOpensAnEditorsFile(t *testing.T) {
	inEditorsFolder(t)
	for _, input := range []string{"maps/a.tmx --ground name:ice", "b.ldtk --level-name Second"} {
		succeed(t, words("convert -o same.crater "+input)...)
		for _, command := range []string{"info", "blast --at 0,0,1 -o out.crater", "clean -o out.crater", "outline -o out.svg", "boxes", "diff " + words(input)[0]} {
			succeed(t, words(command+" "+input)...)
		}
	}
	succeed(t, words("convert maps/a.tmx --rock name:ice -o a.png --mask-out mask.png")...)
	expectLevel(t, "a.png", "B.#")
	expectLevel(t, "mask.png", "R.W")

	fail(t, 1, `"First", "Second"; --level-name`, "info", "b.ldtk")
	fail(t, 2, "already rock", words("info maps/a.tmx --rock name:ice --air name:ICE")...)
	fail(t, 1, "not from standard input", words("info maps/a.tmx --mask -")...)
	if got := crater("info", "maps/a.tmx"); got.code != 0 || !strings.Contains(got.stderr, `"Ice"; say what each is`) || !strings.Contains(got.stdout, "objects") {
		t.Errorf("got %+v", got)
	}
	if got := craterWithInput(tiledMap, "info", "-"); got.code != 1 || !strings.Contains(got.stderr, "open it by its path") {
		t.Errorf("got %+v", got)
	}
}

func TestInfoListsMaterialsAndObjectsOfAnEditorsFile(t *testing.T) {
	inEditorsFolder(t)
	var got infoResult
	check(t, json.Unmarshal([]byte(succeed(t, words("info maps/a.tmx --json --material name:ice=glass:7")...)), &got))
	glass := got.Materials[len(got.Materials)-1]
	if glass.Name != "glass" || glass.Pixels != 1 || glass.Hardness != 7 || len(got.Objects) != 1 || got.Objects[0].Name != "start" || got.Objects[0].Y != 0.5 {
		t.Errorf("got %+v", got)
	}
}

func TestNoOutputReplacesAnEditorsFiles(t *testing.T) {
	inEditorsFolder(t)
	check(t, os.WriteFile("maps/bare", []byte(tiledMap), 0o666))
	for _, command := range []string{"convert -o tiles.png", "convert -o a.png --mask-out tiles.png", "blast --at 0,0,1 -o maps/../tiles.png"} {
		fail(t, 2, "would replace its own input", words(command+" maps/a.tmx --ground name:ice")...)
	}
	fail(t, 2, "an editor's layers", words("convert maps/bare -o maps/bare --ground name:ice")...)
	expectLevel(t, "tiles.png", "#B")
}
