package trace

import (
	"context"
	"strings"

	"github.com/linkvet/linkvet/crawl"
	"github.com/linkvet/linkvet/extract"
	"github.com/linkvet/linkvet/report"
	"github.com/linkvet/linkvet/uriresolve"
)

// ownAdvice checks the sources themselves, and returns the places that have a suggestion there.
func (s *Sources) ownAdvice(ctx context.Context) map[string]report.Source {
	advice := map[string]report.Source{}
	r, _ := crawl.Run(ctx, s.options) // without it, there are fewer suggestions
	if r == nil {
		return nil
	}
	for _, f := range r.Findings {
		for _, source := range f.Sources {
			if source.Suggestion != "" {
				advice[source.Place()] = source
			}
		}
	}
	return advice
}

// traced gives the place in the Markdown a suggestion that holds there. Some generators
// take a link as a path to a source, and some as an address in the built site.
func traced(built, origin, own report.Source) report.Source {
	builtPath, _, _ := strings.Cut(built.Href, "#")
	originPath, _, _ := strings.Cut(origin.Href, "#")
	isRewritten, isMarkdown := origin.Href != built.Href, extract.FormatOfName(originPath).Is(extract.Source)
	isAddress := uriresolve.SchemeOf(origin.Href) != "" || strings.HasPrefix(origin.Href, "/")
	switch fragment, sameTarget := strings.CutPrefix(built.Suggestion, builtPath+"#"); {
	case sameTarget:
		origin.Suggestion = originPath + "#" + fragment
	case own.Certain && !isAddress, own.Suggestion != "" && (isRewritten || isMarkdown):
		origin.Suggestion, origin.Certain = own.Suggestion, own.Certain
	case !isRewritten:
		isRespelt := strings.EqualFold(uriresolve.Unescape(built.Suggestion), uriresolve.Unescape(built.Href))
		origin.Suggestion, origin.Certain = built.Suggestion, built.Certain && (isAddress || isRespelt)
	}
	built.Certain = false
	origin.Text, origin.Generated = built.Text, &built
	return origin
}
