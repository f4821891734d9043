package app

type Desktop interface{}
type editCommand struct{}
type shotCommand struct{}
type benchCommand struct{}
