package api

import (
	"encoding/json"
	"net/url"
	"time"

	"errdex/data"
	"errdex/index"
)

const (
	defaultTags = 200
	maxTags     = 2000
)

// RecordReply is a record as its source gave it, and beside it what we know of it.
type RecordReply struct {
	Record      json.RawMessage `json:"record"`
	RetiredAt   time.Time       `json:"retiredAt,omitzero"`
	SuccessorID string          `json:"successorId,omitempty"`
	Notes       []data.Note     `json:"notes,omitempty"`
	Edition
}

// Record answers for a live or retired record.
func Record(catalogue *index.Catalogue, link data.Link) (*RecordReply, error) {
	record, err := catalogue.Find(link)
	if err != nil {
		return nil, err
	}
	return &RecordReply{
		Record: record.JSON, RetiredAt: record.RetiredAt.UTC(), SuccessorID: record.SuccessorID, Notes: record.Notes,
		Edition: editionOf(catalogue.Info()),
	}, nil
}

// Decode puts the record together again.
func (r *RecordReply) Decode() (*data.Record, error) {
	record, err := data.Decode(r.Record)
	if err != nil {
		return nil, err
	}
	record.RetiredAt, record.SuccessorID, record.Notes = r.RetiredAt, r.SuccessorID, r.Notes
	return record, nil
}

// ReposReply lists every project.
type ReposReply struct {
	Repos []data.Project `json:"repos"`
	Edition
}

// Repos lists the projects by name.
func Repos(catalogue *index.Catalogue) ReposReply {
	return ReposReply{Repos: append([]data.Project{}, catalogue.Projects()...), Edition: editionOf(catalogue.Info())}
}

// TagsReply lists families. Total counts them all and Covered those with an article, whatever was asked for.
type TagsReply struct {
	Tags    []Tag `json:"tags"`
	Total   int   `json:"total"`
	Covered int   `json:"covered"`
	Edition
}

// Tag is a family, and its article if it has one.
type Tag struct {
	Tag        string  `json:"tag"`
	ErrorCount int     `json:"errorCount"`
	RepoCount  int     `json:"repoCount"`
	InfoSlug   *string `json:"infoSlug"`
	InfoURL    *string `json:"infoUrl"`
}

// Tags lists the families that the parameters ask for, largest first.
func Tags(catalogue *index.Catalogue, values url.Values, root string) TagsReply {
	uncovered := values.Get("uncovered") == "1"
	minErrors := looseNumber(values.Get("minErrors"))
	limit := clamp(looseNumber(values.Get("limit")), defaultTags, maxTags)

	reply := TagsReply{Tags: []Tag{}, Edition: editionOf(catalogue.Info())}
	for _, family := range catalogue.Families() {
		if family.Name == index.NoFamily {
			continue
		}
		reply.Total++
		article, covered := catalogue.FamilyArticle(family.Name)
		if covered {
			reply.Covered++
		}
		if len(reply.Tags) == limit || float64(family.Records) < minErrors || covered && uncovered {
			continue
		}
		tag := Tag{Tag: family.Name, ErrorCount: family.Records, RepoCount: family.Projects}
		if covered {
			tag.InfoSlug, tag.InfoURL = nullable(article.Slug), nullable(root+"/info/"+url.PathEscape(article.Slug))
		}
		reply.Tags = append(reply.Tags, tag)
	}
	return reply
}
