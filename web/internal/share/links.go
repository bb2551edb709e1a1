package share

import (
	"html"
	"regexp"
	"strings"

	"errdex/data"
)

// Link is a record and the absolute address of its page.
type Link struct {
	Record *data.Record
	URL    string
}

// Formats is one or more links, written for each kind of editor.
type Formats struct {
	// HTML and Text go on the clipboard together: rich editors take the first, and chats the second.
	HTML, Text          string
	URL, Markdown, Jira string
}

// Write puts links into every format, one to a line.
func Write(links ...Link) Formats {
	join := func(separator string, write func(Link) string) string {
		written := make([]string, len(links))
		for i, link := range links {
			written[i] = write(link)
		}
		return strings.Join(written, separator)
	}
	formats := Formats{
		HTML:     join("<br>", Link.html),
		Text:     join("\n\n", Link.text),
		URL:      join("\n", Link.address),
		Markdown: join("\n- ", Link.markdown),
		Jira:     join("\n", Link.jira),
	}
	if len(links) > 1 {
		formats.Markdown = "- " + formats.Markdown
	}
	return formats
}

func (l Link) label() string   { return Title(l.Record) + " · " + l.Record.Repo }
func (l Link) address() string { return escapeAddress(l.URL) }
func (l Link) text() string    { return l.label() + "\n" + l.address() }

func (l Link) html() string {
	return `<a href="` + html.EscapeString(l.address()) + `">` + html.EscapeString(l.label()) + "</a>"
}

func (l Link) markdown() string {
	return "[" + backslashed(l.label(), asciiPunctuation) + "](" + l.address() + ")"
}

var (
	unsafeInJiraLabel = regexp.MustCompile(`[^\pL\pN/.]+`)
	jiraBlockEnd      = regexp.MustCompile(`(?i)\{(noformat)`)
)

// jira keeps the label plain and the message in a block, because Jira reads {0} as a macro
// and loses escaped brackets at the next edit. A zero-width space stops the message from ending its own block.
func (l Link) jira() string {
	label := "Error in " + unsafeInJiraLabel.ReplaceAllString(l.Record.Repo, " ")
	message := jiraBlockEnd.ReplaceAllString(Title(l.Record), "{\u200b$1")
	return "[" + label + "|" + l.address() + "]\n{noformat}\n" + message + "\n{noformat}"
}
