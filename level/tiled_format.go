package level

import (
	"encoding/json"
	"encoding/xml"
	"image"
)

// These types hold what is used of Tiled's TMX and JSON formats, which say the same in
// nearly the same words. A pointer is a field whose default is not zero, or is inherited.

type tiledMap struct {
	XMLName     xml.Name            `json:"-"`
	Orientation string              `xml:"orientation,attr"`
	RenderOrder string              `xml:"renderorder,attr"`
	Width       int                 `xml:"width,attr"`
	Height      int                 `xml:"height,attr"`
	TileWidth   int                 `xml:"tilewidth,attr"`
	TileHeight  int                 `xml:"tileheight,attr"`
	Infinite    bool                `xml:"infinite,attr"`
	Properties  list[tiledProperty] `xml:"properties>property"`
	Tilesets    list[*tiledTileset] `xml:"tileset"`
	Layers      list[*tiledLayer]   `xml:",any"`
}

type tiledLayer struct {
	XMLName    xml.Name            `json:"-"`
	Type       string              `xml:"-"`
	Name       string              `xml:"name,attr"`
	Visible    *bool               `xml:"visible,attr"`
	Opacity    *float64            `xml:"opacity,attr"`
	TintColor  string              `xml:"tintcolor,attr"`
	Mode       string              `xml:"mode,attr"`
	OffsetX    float64             `xml:"offsetx,attr"`
	OffsetY    float64             `xml:"offsety,attr"`
	ParallaxX  *float64            `xml:"parallaxx,attr"`
	ParallaxY  *float64            `xml:"parallaxy,attr"`
	Properties list[tiledProperty] `xml:"properties>property"`

	// A tile layer. X and Y are in cells, or in an old image layer in pixels.
	X           int              `xml:"x,attr"`
	Y           int              `xml:"y,attr"`
	Width       int              `xml:"width,attr"`
	Height      int              `xml:"height,attr"`
	XMLData     *tiledData       `xml:"data" json:"-"`
	Data        json.RawMessage  `xml:"-"`
	Chunks      list[*tiledData] `xml:"-"`
	Compression string           `xml:"-"`

	// An image layer.
	Image            *tiledImage `xml:"image"`
	TransparentColor string      `xml:"-"`
	RepeatX          bool        `xml:"repeatx,attr"`
	RepeatY          bool        `xml:"repeaty,attr"`

	Objects list[*tiledObject] `xml:"object"`
	Layers  list[*tiledLayer]  `xml:",any"`
}

// tiledData is a rectangle of cells, or the bytes of an embedded image.
type tiledData struct {
	X           int             `xml:"x,attr"`
	Y           int             `xml:"y,attr"`
	Width       int             `xml:"width,attr"`
	Height      int             `xml:"height,attr"`
	Data        json.RawMessage `xml:"-"`
	Encoding    string          `xml:"encoding,attr" json:"-"`
	Compression string          `xml:"compression,attr" json:"-"`
	Text        []byte          `xml:",chardata" json:"-"`
	Chunks      []*tiledData    `xml:"chunk" json:"-"`
	Tiles       []struct {
		GID uint32 `xml:"gid,attr"`
	} `xml:"tile" json:"-"`

	image *image.NRGBA // once it is decoded
}

type tiledImage struct {
	Source      string     `xml:"source,attr"`
	Transparent string     `xml:"trans,attr"`
	Data        *tiledData `xml:"data"`
}

// UnmarshalJSON reads the path, which in JSON is all there is.
func (i *tiledImage) UnmarshalJSON(text []byte) error { return json.Unmarshal(text, &i.Source) }

type tiledTileset struct {
	XMLName          xml.Name            `json:"-"`
	FirstGID         uint32              `xml:"firstgid,attr"`
	Source           string              `xml:"source,attr"`
	Name             string              `xml:"name,attr"`
	TileWidth        int                 `xml:"tilewidth,attr"`
	TileHeight       int                 `xml:"tileheight,attr"`
	Margin           int                 `xml:"margin,attr"`
	Spacing          int                 `xml:"spacing,attr"`
	ObjectAlignment  string              `xml:"objectalignment,attr"`
	TileRenderSize   string              `xml:"tilerendersize,attr"`
	FillMode         string              `xml:"fillmode,attr"`
	Image            *tiledImage         `xml:"image"`
	TransparentColor string              `xml:"-"`
	Properties       list[tiledProperty] `xml:"properties>property"`
	Tiles            list[*tiledTile]    `xml:"tile"`
	TileOffset       struct {
		X int `xml:"x,attr"`
		Y int `xml:"y,attr"`
	} `xml:"tileoffset"`
}

type tiledTile struct {
	ID         uint32              `xml:"id,attr"`
	Type       string              `xml:"type,attr"`
	Class      string              `xml:"class,attr"` // Tiled 1.9's name for Type
	Image      *tiledImage         `xml:"image"`
	X          int                 `xml:"x,attr"`
	Y          int                 `xml:"y,attr"`
	Width      int                 `xml:"width,attr"`
	Height     int                 `xml:"height,attr"`
	Properties list[tiledProperty] `xml:"properties>property"`
	Animation  list[struct {
		TileID uint32 `xml:"tileid,attr"`
	}] `xml:"animation>frame"`
}

type tiledObject struct {
	ID         int64               `xml:"id,attr"`
	Template   string              `xml:"template,attr"`
	Name       *string             `xml:"name,attr"`
	Type       string              `xml:"type,attr"`
	Class      string              `xml:"class,attr"`
	X          float64             `xml:"x,attr"`
	Y          float64             `xml:"y,attr"`
	Width      *float64            `xml:"width,attr"`
	Height     *float64            `xml:"height,attr"`
	Rotation   *float64            `xml:"rotation,attr"`
	Visible    *bool               `xml:"visible,attr"`
	GID        uint32              `xml:"gid,attr"`
	Point      tiledMark           `xml:"point"`
	Ellipse    tiledMark           `xml:"ellipse"`
	Capsule    tiledMark           `xml:"capsule"`
	Text       tiledMark           `xml:"text"`
	Polygon    *tiledPoints        `xml:"polygon"`
	Polyline   *tiledPoints        `xml:"polyline"`
	Properties list[tiledProperty] `xml:"properties>property"`
}

// A tiledMark gives an object's shape by being there.
type tiledMark bool

func (m *tiledMark) UnmarshalXML(d *xml.Decoder, _ xml.StartElement) error {
	*m = true
	return d.Skip()
}

func (m *tiledMark) UnmarshalJSON(text []byte) error {
	*m = string(text) != "false" && string(text) != "null"
	return nil
}

type tiledPoints struct {
	Text   string `xml:"points,attr"`
	points list[struct{ X, Y float64 }]
}

func (p *tiledPoints) UnmarshalJSON(text []byte) error { return p.points.UnmarshalJSON(text) }

type tiledTemplate struct {
	Tileset *tiledTileset `xml:"tileset"`
	Object  *tiledObject  `xml:"object"`
}

type tiledProperty struct {
	Name    string          `xml:"name,attr"`
	Type    string          `xml:"type,attr"`
	Value   json.RawMessage `xml:"-"`
	Short   *string         `xml:"value,attr" json:"-"`
	Long    string          `xml:",chardata" json:"-"` // text of several lines
	Members []tiledProperty `xml:"properties>property" json:"-"`
	Items   []tiledProperty `xml:"item" json:"-"`
}
