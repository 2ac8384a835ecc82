package policy

import "github.com/ish-lang/ish/internal/effect"

// Decide says whether principal may do r. Deny rules win, then ask rules, and then
// each class must be allowed by the base, an allow rule or a grant.
func (p *Policy) Decide(r Request, principal string) Verdict {
	for i := range p.deny {
		if p.deny[i].stops(&r) {
			return Verdict{Decision: Deny, Rule: p.deny[i].label}
		}
	}
	ruled, unconfined := p.allowedByRules(&r)
	r.Confined = r.Confined && !unconfined
	granted := p.access.allowed(principal, r.Builtin)
	beyondBase := r.Classes & effect.All &^ p.allowedByBase(&r)
	missing := beyondBase &^ ruled.classes &^ granted.classes

	verdict := Verdict{Rule: p.Base.String(), Unconfined: unconfined}
	asker, askable := p.askers(&r, granted.classes)
	switch {
	case missing&effect.Privileged&^askable != 0:
		return Verdict{Decision: Deny, Rule: verdict.Rule}
	case asker != nil:
		verdict.Decision, verdict.Rule = Ask, asker.label
	case missing != 0:
		verdict.Decision = Ask
	case beyondBase&^ruled.classes != 0:
		verdict.Rule = granted.reason(beyondBase &^ ruled.classes)
	case unconfined:
		verdict.Rule = ruled.reason(effect.All)
	case beyondBase != 0:
		verdict.Rule = ruled.reason(beyondBase)
	}
	return verdict
}

// askers finds the first ask rule on r that grants do not skip, and the classes that trusted ones name.
// Only a rule that names privileged may turn its denial into a question.
func (p *Policy) askers(r *Request, granted effect.Set) (first *rule, named effect.Set) {
	for i := range p.ask {
		asker := &p.ask[i]
		if !asker.stops(r) {
			continue
		}
		if about := r.Classes & asker.stopped() & effect.All; about != 0 && granted.Covers(about) {
			continue
		}
		if first == nil {
			first = asker
		}
		if !asker.untrusted {
			named |= asker.classes
		}
	}
	return first, named
}

func (p *Policy) allowedByBase(r *Request) effect.Set {
	allowed := effect.ReadLocal | effect.WriteLocal
	switch {
	case p.Base == Permissive:
		return effect.All
	case r.InProcess:
		return unprivileged
	case p.Base == Contained && r.Confined:
		allowed |= effect.Exec | effect.Destructive | effect.Process
		if len(r.Argv) > 0 && len(r.Hosts) == 0 && p.AllowsSomeHosts() {
			allowed |= effect.Network // the proxy holds the program to those hosts
		}
	}
	return allowed
}

func (p *Policy) allowedByRules(r *Request) (a allowance, unconfined bool) {
	for i := range p.allow {
		allower := &p.allow[i]
		if !allower.covers(r, r.Argv) {
			continue
		}
		classes, free := allower.grants(), allower.unconfined
		if allower.commands != nil {
			for _, inner := range r.Inner {
				innerClasses, innerFree := p.allowedCommand(r, inner)
				classes, free = classes&innerClasses, free && innerFree
			}
		}
		a.add(classes, allower.label)
		unconfined = unconfined || free
	}
	return a, unconfined
}

// allowedCommand gives what the rules on commands allow one that r starts in turn.
func (p *Policy) allowedCommand(r *Request, argv []string) (classes effect.Set, unconfined bool) {
	for i := range p.allow {
		if allower := &p.allow[i]; allower.commands != nil && allower.covers(r, argv) {
			classes, unconfined = classes|allower.grants(), unconfined || allower.unconfined
		}
	}
	return classes, unconfined
}

// An allowance is some classes, each with the first reason that it is allowed.
type allowance struct {
	classes effect.Set
	reasons [8]string
}

func (a *allowance) add(classes effect.Set, reason string) {
	for i := range a.reasons {
		if classes&^a.classes&(1<<i) != 0 {
			a.reasons[i] = reason
		}
	}
	a.classes |= classes
}

// reason says why the gravest of the classes is allowed.
func (a *allowance) reason(classes effect.Set) string {
	for i := len(a.reasons) - 1; i >= 0; i-- {
		if classes&a.classes&(1<<i) != 0 {
			return a.reasons[i]
		}
	}
	return ""
}
