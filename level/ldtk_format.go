package level

import "encoding/json"

// These types hold what is used of LDtk's JSON format.

type ldtkProject struct {
	Levels list[*ldtkLevel]
	Worlds list[struct {
		Identifier string
		Levels     list[*ldtkLevel]
	}]
	Defs struct {
		Layers   list[*ldtkLayerDef]
		Tilesets list[*ldtkTileset]
	}
}

// An ldtkLevel keeps its contents as text, as only one of a project's levels is wanted.
type ldtkLevel struct {
	Identifier, IID string
	PxWid, PxHei    int
	ExternalRelPath string
	LayerInstances  json.RawMessage
	FieldInstances  json.RawMessage
}

type ldtkLayerDef struct {
	UID                              int
	ParallaxFactorX, ParallaxFactorY float64
	TilePivotX, TilePivotY           float64
	IntGridValues                    list[struct {
		Value             uint32
		Identifier, Color string
		GroupUID          int
	}]
	IntGridValuesGroups list[struct {
		UID        int
		Identifier string
	}]
}

type ldtkTileset struct {
	UID                             int
	Identifier, RelPath, EmbedAtlas string
	TileGridSize                    int
	EnumTags                        list[struct {
		EnumValueID string
		TileIDs     []int32
	}]
}

type ldtkLayer struct {
	Identifier      string   `json:"__identifier"`
	Type            string   `json:"__type"`
	Columns         int      `json:"__cWid"`
	Rows            int      `json:"__cHei"`
	GridSize        int      `json:"__gridSize"`
	Opacity         *float64 `json:"__opacity"`
	OffsetX         int      `json:"__pxTotalOffsetX"`
	OffsetY         int      `json:"__pxTotalOffsetY"`
	TilesetUID      *int     `json:"__tilesetDefUid"`
	LayerDefUID     int
	Visible         *bool
	IntGridCSV      json.RawMessage
	AutoLayerTiles  list[ldtkTile]
	GridTiles       list[ldtkTile]
	EntityInstances list[*ldtkEntity]
}

type ldtkTile struct {
	At     [2]int32 `json:"px"`
	Source [2]int32 `json:"src"`
	Flips  uint8    `json:"f"`
	ID     int32    `json:"t"`
	Alpha  *float64 `json:"a"`
}

type ldtkEntity struct {
	Identifier     string     `json:"__identifier"`
	Pivot          [2]float64 `json:"__pivot"`
	At             [2]float64 `json:"px"`
	IID            string
	Width, Height  float64
	FieldInstances list[ldtkField]
}

type ldtkField struct {
	Identifier string          `json:"__identifier"`
	Value      json.RawMessage `json:"__value"`
}
