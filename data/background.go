package data

// Project describes a repository, in the shape of an entry of the dataset's repos.json.
type Project struct {
	Repo             string  `json:"repo"`
	Description      *string `json:"description"`
	Language         *string `json:"language"`
	Stars            int     `json:"stars"`
	SourceFiles      *int    `json:"sourceFiles"`
	DefaultBranch    string  `json:"defaultBranch"`
	AnalyzedSHA      string  `json:"analyzedSha"`
	AnalyzedAt       string  `json:"analyzedAt"`
	ContentChangedAt *string `json:"contentChangedAt"`
	ErrorCount       int     `json:"errorCount"`
}

// Article is background reading on a family, a code or a class of errors.
type Article struct {
	Slug string `json:"slug"`
	// ClusterKey is "tag:", "code:" or "class:", then the value that the article is about.
	ClusterKey string `json:"clusterKey"`
	// Families lists further families that the dataset points at this article.
	Families     []string `json:"families,omitempty"`
	Title        string   `json:"title"`
	Summary      string   `json:"summary"`
	Background   string   `json:"background"`
	CommonCauses []Cause  `json:"commonCauses"`
	Fixes        []string `json:"fixes"`
	ErrorIDs     []string `json:"errorIds"`
	GeneratedAt  string   `json:"generatedAt"`
}

// Cause is one of an article's common causes.
type Cause struct {
	Cause  string `json:"cause"`
	Detail string `json:"detail"`
}
