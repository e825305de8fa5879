package jcstress

import (
	"slices"

	"actorjvm/engine/vm"
	"actorjvm/jmm/litmus"
)

func (t *Test) grade(java *vm.Thread, report *litmus.Report) error {
	for i := range report.Outcomes {
		o := &report.Outcomes[i]
		r, err := t.ruleFor(java, o.ID)
		if err != nil {
			return err
		}
		o.Expect, o.Description = r.expect, r.description
	}
	return nil
}

// ruleFor tries equal text, then each id as a regular expression of Java's, then the rule with no id.
func (t *Test) ruleFor(java *vm.Thread, outcome string) (rule, error) {
	if i := slices.IndexFunc(t.rules, func(r rule) bool { return r.id == outcome }); i >= 0 {
		return t.rules[i], nil
	}
	for _, r := range t.rules {
		if found, err := matches(java, r.id, outcome); found || err != nil {
			return r, err
		}
	}
	if i := slices.IndexFunc(t.rules, func(r rule) bool { return r.id == "" }); i >= 0 {
		return t.rules[i], nil
	}
	return rule{description: "No @Outcome matches.", expect: litmus.Forbidden}, nil
}

func matches(t *vm.Thread, pattern, text string) (bool, error) {
	javaPattern, err := t.NewString(pattern)
	if err != nil {
		return false, err
	}
	javaText, err := t.NewString(text)
	if err != nil {
		return false, err
	}
	found, err := t.CallVirtual("matches", "(Ljava/lang/String;)Z", vm.Bits(javaText), vm.Bits(javaPattern))
	if err != nil {
		// An id such as "[1" is no expression, and can only be equal.
		if thrown := t.Catch(err); !t.Is(thrown, "java/util/regex/PatternSyntaxException") {
			return false, t.ThrowObject(thrown)
		}
	}
	return err == nil && vm.As[bool](found), nil
}
