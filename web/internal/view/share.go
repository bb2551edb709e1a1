package view

import (
	"strconv"
	"strings"

	"errdex/templates"
	"errdex/web/internal/prose"
	"errdex/web/internal/share"
)

const tickLabelLength = 120

func shareMenu(links ...share.Link) templates.Share {
	formats := share.Write(links...)
	menu := templates.Share{
		Label: "Copy link",
		Done:  "Link copied, with its title",
		HTML:  formats.HTML,
		Formats: []templates.Format{
			{ID: "format-titled", Name: "Titled link", Text: formats.Text},
			{ID: "format-url", Name: "URL", Text: formats.URL},
			{ID: "format-markdown", Name: "Markdown", Text: formats.Markdown},
			{ID: "format-jira", Name: "Jira markup", Text: formats.Jira},
		},
	}
	if len(links) > 1 {
		count := strconv.Itoa(len(links))
		menu.Label, menu.Done = "Copy all "+count+" links", count+" links copied, with their titles"
	}
	return menu
}

// reply starts with the meaning and the likeliest fix. The link is left out, since its page is written for engineers too.
func reply(link share.Link) *templates.Reply {
	r := link.Record
	parts := []templates.ReplyPart{{Label: "The message", Text: "About the error “" + share.Title(r) + "”:", Ticked: true}}
	if meaning := strings.TrimSpace(r.Meaning()); meaning != "" {
		parts = append(parts, templates.ReplyPart{Label: "What it means", Text: meaning, Ticked: true})
	}
	for i, fix := range r.Fixes() {
		parts = append(parts, templates.ReplyPart{Label: "Fix: " + prose.Line(fix, tickLabelLength), Text: "• " + strings.TrimSpace(fix), Ticked: i == 0})
	}
	parts = append(parts, templates.ReplyPart{Label: "A link to this page", Text: "More about this error: " + link.URL})

	var draft []string
	for _, part := range parts {
		if part.Ticked {
			draft = append(draft, part.Text)
		}
	}
	return &templates.Reply{Draft: strings.Join(draft, "\n\n"), Parts: parts}
}
