package search

import (
	"cmp"
	"errors"
	"fmt"
)

var errOtherFlags = errors.New("the schedule is for another --seed, --until, --cpus, --test or --vary, or another --click, --fill, --gap or --stub; give the ones that explore had")

// runNamedBy finds a token's run before anything is shown, since a replay must not pass off another order as the token's.
func (p *Program) runNamedBy(token string) (*Run, error) {
	wanted, err := parseToken(token)
	if err != nil {
		return nil, err
	}
	isIdeal := wanted.header.Flags&1 == 1
	here := p.Identity.header(isIdeal)
	variesDraws := here.Flags^variesDrawsBit == wanted.header.Flags
	switch {
	case here.Source != wanted.header.Source:
		return nil, errors.New("the schedule is for another file or prelude, or one of them has changed since; run explore again")
	case here.Host != wanted.header.Host:
		return nil, fmt.Errorf("the schedule is for another host than %s; give the --host that explore had", p.Identity.HostName)
	case here.Flags != wanted.header.Flags && !variesDraws:
		return nil, errOtherFlags
	}
	r := p.runAudited(Spec{IsIdeal: isIdeal, Plan: wanted.plan, IsAudited: variesDraws, VariesDraws: variesDraws})
	if variesDraws && len(r.DelayDraws) == 0 && r.Result.Status.IsAnswer() {
		return nil, errOtherFlags
	}
	if r.Err != nil || wanted.leadsTo(r) || !r.Result.Status.IsAnswer() {
		return r, r.Err
	}
	var first, found *Run
	s := newSearch(p, Spec{IsIdeal: isIdeal}, DefaultBounds())
	s.enough = func(r *Run) bool {
		if first = cmp.Or(first, r); wanted.leadsTo(r) {
			found = r
		}
		return found != nil
	}
	// The hash covers made-up digits, which another release has otherwise. With one outcome there is no mistaking it.
	if s.explore(nil); found == nil && s.shortfall == "" && len(s.outcomes.list) == 1 && s.outcomes.list[0].Approximate != nil {
		found = first
	}
	if found == nil {
		return nil, errors.New("the schedule does not lead to its outcome any more; a file that the snippet loads may have changed, so run explore again")
	}
	return found, nil
}
