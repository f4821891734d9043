// Command karst-cli is every Karst command but the window. It links no X11, GL or GTK.
package main

import (
	"os"

	"karst/app"
)

func main() { os.Exit(app.Main(os.Args[1:], nil)) }
