// Package console lays text out for a terminal: colour, widths, wrapping, rows, progress and keys.
package console

import (
	"fmt"
	"os"
	"sync"

	"golang.org/x/term"
)

// Console is standard output or standard error.
type Console struct {
	*os.File
	// Terminal is true where escape sequences work.
	Terminal bool
	colour   bool
}

// On looks at what file is connected to.
func On(file *os.File) Console {
	terminal := term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb" && enableEscapes(file)
	return Console{File: file, Terminal: terminal, colour: terminal && os.Getenv("NO_COLOR") == ""}
}

// Style is a colour or a weight, as an ANSI code.
type Style string

// The styles.
const (
	Bold   Style = "1"
	Faint  Style = "2"
	Red    Style = "31"
	Green  Style = "32"
	Yellow Style = "33"
	Cyan   Style = "36"
)

const styleOff = "\x1b[0m"

// Paint styles text, or leaves it alone without a terminal or under NO_COLOR.
func (c Console) Paint(style Style, text string) string {
	if !c.colour {
		return text
	}
	return "\x1b[" + string(style) + "m" + text + styleOff
}

// Print writes text. It ignores errors, since there is nowhere to report them.
func (c Console) Print(text string) { _, _ = c.WriteString(text) }

// Println writes a line.
func (c Console) Println(line string) { c.Print(line + "\n") }

// Progress is one line on standard error that says what is going on. Without
// a terminal, each update is a line of its own. It is safe for concurrent use.
type Progress struct {
	mutex sync.Mutex
	shown bool
}

// Show replaces the line.
func (p *Progress) Show(text string) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	out := On(os.Stderr)
	p.shown = out.Terminal
	if p.shown {
		oneRow, _ := cutAt(text, out.Size().Columns-1)
		fmt.Fprint(out, "\r\x1b[K"+out.Paint(Faint, oneRow))
	} else {
		out.Println(text)
	}
}

// Clear removes the line.
func (p *Progress) Clear() {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.shown {
		fmt.Fprint(os.Stderr, "\r\x1b[K")
		p.shown = false
	}
}
