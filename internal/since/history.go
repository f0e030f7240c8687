package since

import (
	"context"
	"slices"
	"time"

	"github.com/linkvet/linkvet/extract"
	"github.com/linkvet/linkvet/internal/site"
	"github.com/linkvet/linkvet/report"
)

// AdviseFromHistory suggests, for each link to a file that is gone, the name that recent commits have given it.
func AdviseFromHistory(ctx context.Context, r *report.Report, now *site.Site) {
	lacksAdvice := func(f report.Finding) bool {
		return f.Reason == report.NotFound && f.Status.Fails(true) && f.Sources[0].Suggestion == "" && extract.FormatOfName(f.Sources[0].Page).Is(extract.Source)
	}
	if !slices.ContainsFunc(r.Findings, lacksAdvice) {
		return
	}
	repository, err := repositoryOf(r.Inputs)
	if err != nil {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, 2*time.Second)
	defer cancel()
	m := newMender(now, now, inTree(repository.Top, repository.PastRenames(ctx)))
	m.eachFailing(r, func(s *report.Source, page site.File, l extract.Link) {
		if _, _, missing := page.Follow(l); !s.Certain && m.renames[missing] != "" {
			if href, target := m.respell(l, page.Path, missing, page, m.renames[missing]); target.Path != "" {
				s.Suggestion = href
			}
		}
	})
}
