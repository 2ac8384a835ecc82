package ps

import (
	"strings"
	"sync"

	"github.com/ish-lang/ish/internal/diag"
	"github.com/ish-lang/ish/internal/effect"
)

type memberName struct {
	folded string
	static bool
}

var (
	effectsIndexed sync.Once
	effectsByName  map[memberName]effect.Set
)

// EffectsOf gives the effects of all the members that have a name. Every type must have been defined.
func EffectsOf(name string, static bool) effect.Set {
	effectsIndexed.Do(func() {
		effectsByName = map[memberName]effect.Set{}
		for _, t := range Types() {
			effectsByName[memberName{"new", true}] |= t.Effects
			for _, m := range t.members {
				if !m.SetEffects.IsPure() {
					effectsByName[memberName{"set_" + fold(m.Name), m.Static}] |= m.SetEffects
				}
				if !m.Effects.IsPure() {
					effectsByName[memberName{fold(m.Name), m.Static}] |= m.Effects
				}
			}
		}
	})
	return effect.Pure | effectsByName[memberName{strings.TrimPrefix(fold(name), "get_"), static}]
}

// StaticEffects gives the effects of t's static members that have a name. "new" stands for its constructors.
func (t *Type) StaticEffects(name string) effect.Set {
	if strings.EqualFold(name, "new") {
		return effect.Pure | t.Effects
	}
	effects := effect.Pure
	t.findMember(name, true, func(m *Member) bool {
		effects |= m.Effects
		return false
	})
	return effects
}

// CastEffects gives the effects of converting a value to t.
func (t *Type) CastEffects() effect.Set {
	effects := effect.Pure | t.Effects
	for _, arg := range t.Args {
		effects |= arg.CastEffects()
	}
	return effects
}

// unforeseen explains the refusal of a member or a conversion that was reached by way of a value.
func unforeseen(c *Context, err error, name string, effects effect.Set) error {
	if !diag.Is(err, diag.PolicyDeny) || c.Host.Allows(effects) {
		return err
	}
	return diag.New(diag.Unimplemented, "%s has effects, so it must be named where it is used", name).
		WithHint("write the call, the assignment or the cast out, as in `ForEach-Object { $_.Delete() }`")
}
