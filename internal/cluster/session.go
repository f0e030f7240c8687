package cluster

import (
	"encoding/json"
	"sync"
	"time"

	"github.com/linkvet/linkvet/fetch"
	"github.com/linkvet/linkvet/internal/render"
	"github.com/linkvet/linkvet/internal/visit"
)

// A session has a worker's connections and browser for one run. Runs share neither.
type session struct {
	network  *fetch.Network
	renderer *render.Renderer // nil unless the run renders
	visit    visit.Visitor
	jobs     int
	lastUsed time.Time
}

func (w *Worker) newSession(encoded []byte) (*session, error) {
	var settings Settings
	if err := json.Unmarshal(encoded, &settings); err != nil {
		return nil, err
	}
	network, err := settings.network()
	if err != nil {
		return nil, err
	}
	settings.Policy.AllowPrivate = settings.Policy.AllowPrivate && w.AllowPrivate
	s := &session{network: fetch.NewNetwork(network), visit: visit.Visit}
	if settings.Render && w.Browser != "" {
		s.renderer = render.NewRenderer(w.Browser, network, settings.Policy)
		s.visit = s.renderer.Visit
	}
	return s, nil
}

type sessions struct {
	mu    sync.Mutex
	byRun map[string]*session
}

func (ss *sessions) enter(run string, open func() (*session, error)) (s *session, err error) {
	ss.mu.Lock()
	defer ss.mu.Unlock()
	if s = ss.byRun[run]; s == nil {
		if s, err = open(); err != nil {
			return nil, err
		}
		if ss.byRun == nil {
			ss.byRun = map[string]*session{}
		}
		ss.byRun[run] = s
	}
	s.jobs++
	return s, nil
}

func (ss *sessions) leave(s *session) {
	ss.mu.Lock()
	defer ss.mu.Unlock()
	s.jobs, s.lastUsed = s.jobs-1, time.Now()
}

// closeIdle ends the sessions that have had no job for so long. Their runs have most likely ended.
func (ss *sessions) closeIdle(idle time.Duration) {
	ss.mu.Lock()
	defer ss.mu.Unlock()
	for run, s := range ss.byRun {
		if s.jobs == 0 && time.Since(s.lastUsed) >= idle {
			if s.network.Close(); s.renderer != nil {
				s.renderer.Close()
			}
			delete(ss.byRun, run)
		}
	}
}
