import type { Grammar } from './grammar.ts';
import { forms } from './grammar.ts';

export const grammar: Grammar = {
  command: 'E=env make -s «arguments»',
  files: {
    Makefile: `A «operator» «text»
«line»
«line»
«line»
plan: first
\t«recipe»
\t«prefix»terraform plan -var "a=$(A),$(B),$(C),$$A,$$B,$$TF_VAR_b"
first:
\t«recipe»
prod: «name» = prod
prod: plan
plan-%:
\t$(MAKE) plan «name»=$*
`,
    'other.mk': '«name» «operator» «word»\n',
    'values.env': '# a comment\nA=«text»\nB="«text»"\n',
    'list.txt': 'one two\nthree\n',
    'env/dev.tfvars': '',
    'env/prod.tfvars': '',
  },
  rules: {
    arguments: [
      'plan',
      'plan A=given',
      'plan B=given C=',
      'first plan',
      'plan-eu',
      '-e plan',
      'prod',
    ],
    name: ['A', 'B', 'C'],
    text: ['dev', 'prod', 'a-b.c', 'x/y/z', 'one two', ''],
    operator: ['=', ':=', '?=', '+=', '::='],
    prefix: ['', '@', 'A=own ', 'export B=own; ', 'cd env && ', '-'],
    word: forms`
      «text»
      $(«name»)
      %{«name»}
      $A
      $(E)
      $(OUT)
      «word»-«word»
      «word» «word»
      $(«name»:%=x%)
      $(«name»:.c=.o)
      $($(if $(A),B,C))
      $(subst -,_,«word»)
      $(patsubst %.c,%,«word»)
      $(patsubst env/%.tfvars,%,$(wildcard env/*.tfvars))
      $(strip «word» )
      $(findstring e,«word»)
      $(filter d% prod,«word»)
      $(filter-out dev,«word»)
      $(sort «word»)
      $(word 2,«word»)
      $(wordlist 1,2,«word»)
      $(words «word»)
      $(firstword «word»)
      $(lastword «word»)
      $(dir «word»)
      $(notdir «word»)
      $(basename «word»)
      $(addprefix p,«word»)
      $(addsuffix s,«word»)
      $(if «word»,«word»,«word»)
      $(if «word»,«word»)
      $(or «word»,«word»)
      $(and «word»,«word»)
      $(foreach x,«word»,<$(x)>)
      $(call F,«word»,«text»)
      $(shell echo «word»)
      $(shell cat list.txt)
      $(shell echo «word» | tr a-z A-Z)
      $(notdir $(CURDIR)/env)
      $(MAKECMDGOALS)
      $(lastword $(MAKEFILE_LIST))
      $@`,
    test: forms`
      ifeq ($(«name»),«text»)
      ifneq («word»,«word»)
      ifeq ($(«name»), «text»)
      ifeq ($(«name») ,«text»)
      ifeq "$(«name»)" '«text»'
      ifdef «name»
      ifndef «name»`,
    line: forms`
      «name» «operator» «word»
      «name» «operator» «word» # a comment
      «name» «operator» «word» \↵  «text»
      «name» != echo «word»
      export «name» «operator» «word»
      export TF_VAR_b «operator» «word»
      export «name»
      export
      F = $(2)+$(1)
      define «name»↵«word»↵endef
      define «name» :=↵«word»↵endef
      $(eval «name» «operator» «word»)
      $(foreach x,A B,$(eval $(x) += «text»))
      include other.mk
      -include values.env
      «test»↵«line»↵endif
      «test»↵«line»↵else↵«line»↵endif
      «test»↵«line»↵else «test»↵«line»↵endif
      plan: A «operator» «word»
      plan: B := «word»
      plan: export A ?= «word»
      override «name» «operator» «word»
      plan: override «name» «operator» «word»
      prod: override «name» = «word»
      plan: export C = «word»
      first: «name» = «word»
      pl%: «name» = «word»
      .ONESHELL:
      .EXPORT_ALL_VARIABLES:`,
    recipe: forms`
      @true
      $(eval TF_VAR_b «operator» «word»)
      $(eval export TF_VAR_b := «word»)
      export «name»="«word»"
      «name»="«word»"; \↵true
      $(if «word»,$(eval TF_VAR_b = «text»))`,
  },
};
