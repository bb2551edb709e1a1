package checkout

import "testing"

func TestRemotes(t *testing.T) {
	const github = "https://github.com/acme/till/blob/v1/a%20b%23.go#L7"
	for _, c := range []struct{ address, repo, link string }{
		{"https://github.com/acme/till.git", "acme/till", github},
		{"https://ci:s3/c@r#t@github.com/acme/till/?token=secret", "acme/till", github},
		{"git@github.com:acme/till.git", "acme/till", github},
		{"github.com-work:acme/till", "acme/till", github},
		{"ssh://git@ssh.github.com:443/acme/till.git", "acme/till", github},
		{"https://code.example:8443/acme/till", "acme/till", "https://code.example:8443/acme/till/blob/v1/a%20b%23.go#L7"},
		{"ssh://git@gitlab.example:2222/acme/till.git", "acme/till", "https://gitlab.example/acme/till/-/blob/v1/a%20b%23.go#L7"},
		{"git@code.example:acme/shop/till.git", "acme-shop/till", "https://code.example/acme/shop/till/-/blob/v1/a%20b%23.go#L7"},
		{"git@bitbucket.org:acme/till.git", "acme/till", ""},
		{"/srv/git/till.git", "", ""},
		{"../acme/till", "", ""},
		{"file:///srv/acme/till", "", ""},
		{`C:/acme/till`, "", ""},
		{"https://github.com/acme/..", "", ""},
		{"", "", ""},
	} {
		remote, _ := ParseRemote(c.address)
		if repo, link := remote.Repo(), remote.Link("v1", "a b#.go", 7); repo != c.repo || link != c.link {
			t.Errorf("%s: got %q and %q, want %q and %q", c.address, repo, link, c.repo, c.link)
		}
	}
}
