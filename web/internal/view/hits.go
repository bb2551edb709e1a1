package view

import (
	"cmp"
	"strconv"
	"strings"

	"errdex/data"
	"errdex/index"
	"errdex/templates"
	"errdex/web/internal/prose"
	"errdex/web/internal/share"
)

const (
	// The leading answer shows a few fixes. The others show one, so that a chain of errors fits on a screen.
	leadingFixes = 3
	valueLength  = 200
)

// hits sets the claimed records apart from those that only share words.
func (s Site) hits(found []index.Hit, firstPage bool) (answers, others []templates.Hit, copyAll *templates.Share) {
	var links []share.Link
	for _, hit := range found {
		if hit.Claim == nil {
			others = append(others, s.wordHit(hit))
			continue
		}
		answers = append(answers, s.answer(hit, firstPage && len(answers) == 0))
		links = append(links, s.shareLink(hit.Record))
	}
	if len(links) > 0 {
		copyAll = new(shareMenu(links...))
	}
	return answers, others, copyAll
}

func (s Site) hit(found index.Hit, fixes int) templates.Hit {
	r := found.Record
	hit := templates.Hit{
		ID:         r.ID,
		Href:       s.Root + r.Path(),
		Message:    shortened(message(found.Message), listedMessageLength),
		Where:      s.where(r),
		Fixes:      each(first(r.Fixes(), fixes), listedProse),
		TeamFixes:  len(r.Fixes()) - len(r.Solutions),
		FoldedMore: found.FoldedCount - len(found.Folded),
		Folded: each(found.Folded, func(other *data.Record) templates.Link {
			return s.link(cmp.Or(share.Place(other), other.Slug), other.Path())
		}),
	}
	// Nearly every record is an "error", so only the other severities are worth the room.
	if r.Severity != "error" {
		hit.Where.Severity = r.Severity
	}
	for _, note := range r.Notes {
		if note.Remark != "" {
			hit.Remarks = append(hit.Remarks, listedProse(note.Remark))
		}
	}
	return hit
}

func (s Site) wordHit(found index.Hit) templates.Hit {
	hit, passage := s.hit(found, 1), found.Passage
	text := markedProse(passage.Spans)
	if passage.IsCode {
		text = message(passage.Spans)
	}
	// Where the passage is the fix or the remark that is shown anyway, that gets its marks.
	switch excerpt := plain(passage.Spans); {
	case len(hit.Fixes) > 0 && excerpt == found.Record.Fixes()[0]:
		hit.Fixes[0] = text
	case len(found.Record.Notes) > 0 && excerpt != "" && excerpt == found.Record.Notes[0].Remark:
		hit.Remarks[0] = text
	default:
		hit.Passage = templates.Passage{Label: passage.Label, IsCode: passage.IsCode, Text: text}
	}
	return hit
}

func (s Site) answer(found index.Hit, leading bool) templates.Hit {
	fixes, verdict := 1, "Also matches"
	if leading {
		fixes, verdict = leadingFixes, "This is your error"
	}
	if found.Type == index.ExactCode {
		verdict += ", by its code"
	}
	hit := s.hit(found, fixes)
	// Every word of a claimed message matched, so marks would say nothing.
	hit.Message = listedMessage(found.Record.ErrorMessage)
	hit.Verdict, hit.Onward = verdict, "Open the record"
	if all := len(found.Record.Fixes()); all > fixes {
		hit.Onward += " for all " + strconv.Itoa(all) + " fixes"
	}
	if leading || len(hit.Fixes) == 0 {
		hit.Meaning = listedProse(found.Record.Meaning())
	}
	// A code that was searched for by itself needs no pointing out.
	if !strings.EqualFold(found.Claim.Line, found.Record.ErrorCode) {
		hit.OwnLine = ownLine(found.Claim)
	}
	return hit
}

func ownLine(claim *index.Claim) templates.OwnLine {
	line := templates.OwnLine{Label: "Your line", Text: claim.Line}
	if claim.LineNumber > 1 {
		line.Label = "Line " + number(claim.LineNumber) + " of your paste"
	}
	for _, value := range claim.Values {
		line.Values = append(line.Values, templates.Fact{Name: cmp.Or(value.Name, value.Placeholder), Value: prose.Line(value.Text, valueLength)})
	}
	return line
}

func (s Site) where(r *data.Record) templates.Where {
	where := templates.Where{Project: s.link(r.Repo, ProjectPath(r.Repo)), File: templates.Link{Text: share.Place(r)}, Code: r.ErrorCode}
	if r.FilePath != "" && hasSource(r) {
		where.File.Href = s.Root + r.Path() + "#source"
	}
	if family := r.Family(); family != "" {
		where.Family = s.link(family, FamilyPath(family))
	}
	return where
}
