import type { Grammar } from './grammar.ts';
import { forms } from './grammar.ts';

export const grammar: Grammar = {
  command: 'bash run.sh dev eu-1',
  files: {
    'run.sh': `A=«text»; B=«text»; L=(«text» «text»)
f() { «inFunction»; }
«statement»
«statement»
«statement»
terraform plan -var "a=$A,$B,\${L[*]},$TF_VAR_b"
`,
    'other.sh': 'A=$1«text»; [ -n "$B" ] && return; B=x\n',
    'values.env': '# a comment\nA=«text»\n\nB="«text»"\n',
    'sub/name.txt': 'eu\n',
    'list.txt': 'one two\nthree\n',
  },
  rules: {
    name: ['A', 'B'],
    text: ['dev', 'prod', 'a-b.c', 'x/y/z', 'Eu_1', '10', '2', ''],
    pattern: forms`
      dev
      *
      d*
      *-*
      ?e?
      [a-d]*
      [!p]*
      *.c
      */
      /*
      -*
      *[0-9]
      .`,
    word: forms`
      $«name»
      «text»
      $OUT
      $1
      %{2}
      $#
      %{*:2}
      %{L[1]}
      %{L[-1]}
      %{#L[@]}
      %{#«name»}
      «word»-«word»
      %{«name»:-«word»}
      %{«name»-«word»}
      %{«name»:+«text»}
      %{«name»:=«word»}
      %{3:-«word»}
      %{«name»#«pattern»}
      %{«name»##«pattern»}
      %{«name»%«pattern»}
      %{«name»%%«pattern»}
      %{«name»/[a-e]/«text»}
      %{«name»//[-_.]/_}
      %{«name»/#d/x}
      %{«name»/%v/x}
      %{«name»//e}
      %{«name»^^}
      %{«name»,,}
      %{«name»^}
      %{«name»:1}
      %{«name»:0:2}
      %{«name»: -2}
      %{«name»:1:-1}
      $((«number»))
      $(echo «word»)
      $(printf '%s_' "«word»" «text»)
      $(basename "«word»")
      $(dirname "«word»")
      $(echo "«word»" | «filter»)
      $(«filter» <<< "«word»")
      $(cat list.txt | «filter»)
      $(if «condition»; then echo yes; else echo no; fi)
      $(f "«word»")
      $(declare -u C; C=«word»; echo "$C")
      $(C=«name»; echo "%{!C}")
      $(declare -A M=([dev]=one [prod]="«word»"); echo "%{M[x$A]:-%{M[prod]}}")
      $(IFS=-; echo "%{L[*]}")
      $(IFS=-; set -- $A; echo "$1")
      $(cd sub && basename "$PWD")
      $(cd sub/..; cat sub/name.txt)
      $(pushd sub >/dev/null; popd >/dev/null; ls sub)
      $(echo sub/*.txt)
      $(< sub/name.txt)
      ´echo $«name»´
      $(echo -n «text»; echo -e '\n«text»')
      $(printf '%02d' 7)
      $(printf '%s\n' "%{L[@]}" | «filter»)
      $(bash -c 'echo "$A$1"' name "«word»")
      $(env A="«word»" sh -c 'echo $A')
      $(cat <<EOT↵«word» \$A↵EOT↵)
      $(cat <<'EOT'↵$A↵EOT↵)
      $(echo "«word»" > out.txt; echo «text» >> out.txt; cat out.txt)
      $(echo "«word»" | tee out.txt >/dev/null; cat out.txt)
      $(echo "«word»" >&2; echo «text»)
      $(echo "«word»" 2>/dev/null || echo «text»)
      $(grep '^A=' values.env | cut -d= -f2)
      $(seq 2)
      $(basename -s .c "x/«word»")
      $(«statement»; echo "$A")`,
    filter: forms`
      cat
      tr a-z A-Z
      tr '[:upper:]' '[:lower:]'
      tr -d -
      tr / -
      tr '\n' ' '
      cut -d- -f1
      cut -d/ -f2
      cut -d / -f 2-
      cut -c1-2
      sed 's/e/x/'
      sed -e 's|/|-|g'
      sed 's/.*-//'
      sed 's/./x/'
      awk '{print $1}'
      awk -F- '{print $2}'
      head -n 1
      tail -1
      sort
      rev
      xargs
      grep e
      wc -l`,
    number: [
      '1',
      '2 + «number»',
      '«number» * 3',
      '7 / 2',
      '7 % 4',
      '$# - 1',
      '«number» > 2',
      '010',
    ],
    condition: forms`
      [ "$«name»" = «text»"" ]
      [ "«word»" != "«word»" ]
      [ -z "«word»" ]
      [ -n "«word»" ]
      [ "«word»" ]
      [ ! "$A" = dev -a -n "$B" ]
      [ -z "$A" -o "$B" = prod ]
      [ $# -«comparison» 2 ]
      [ -f list.txt ]
      [ -d list.txt ]
      [[ «word»x == «pattern» ]]
      [[ $«name» == "«pattern»" ]]
      [[ $«name» != «pattern» && -n $B ]]
      [[ $A < $B ]]
      [[ $«name» =~ ^(dev|prod)$ ]]
      [[ -v «name» ]]
      (( «number» ))
      ! «condition»
      { «condition»; } | cat
      ( set -o pipefail; { «condition»; } | cat )
      { «condition» && «condition»; }
      { «condition» || «condition»; }
      echo "«word»" | grep -q e
      true
      false`,
    attribute: ['i', 'r', 'l', 'u'],
    jump: ['break', 'continue', 'break 2', 'continue 2'],
    comparison: ['eq', 'ne', 'lt', 'ge'],
    inFunction: forms`
      «name»=$1
      local «name»="«word»"; «statement»
      local «name»; «statement»
      declare «name»=«text»
      local -«attribute» «name»=«word»; «statement»
      echo "«word»"
      shift; «name»=$1
      «condition» && return; «name»="«word»"
      «condition» || return 1; «name»="«word»"
      local -n R=A; R=$1`,
    statement: forms`
      «name»=«word»
      «name»="«word»"
      «name»+=«word»
      export «name»=«word»
      export TF_VAR_b="«word»"
      unset «name»
      declare -«attribute» «name»
      declare -«attribute» «name»=«word»
      declare +i «name»
      readonly «name»
      readonly «name»=«word»
      set -o pipefail
      set +o pipefail
      L[%{#«name»}]=«word»
      L[%{#OUT}]=«word»
      declare -A M=([xdev]=one); M[x«word»]=«text»; «name»=%{M[xdev]}%{M[x«text»]}
      «name»='$B'\ "«word»"$'\x41'
      ((N = «number», N++, N *= 2)); «name»=$N
      let B=1+2
      { g() { «statement»; }; g; }
      { g() ( «statement» ); g; }
      if «name»=$(«condition»); then «name»=«text»; fi
      «name»=$(«condition») || «name»=«text»
      export «name»=$(«condition») || «name»=«text»
      for A in a b; do for B in c d; do «condition» && «jump»; TF_VAR_b+=$A$B; done; done
      { read -r A; read -r B; } < list.txt
      while IFS='=' read -r K V; do [[ $K == [AB] ]] && export "$K=$V"; done < values.env
      eval "$(cat values.env)"
      source <(echo "«name»=«text»")
      source other.sh «text»
      : «word»
      A=«word» B=«word»
      «name»=«word» true
      printf -v «name» '%s-%s' "«word»" b
      read -r A B <<< "«word» «word» c"
      IFS=- read -r A B <<< "«word»-c"
      IFS=/ read -ra L <<< "«word»"
      read «name» < list.txt
      echo «word» | read «name»
      L+=("«word»")
      L=("«word»" «text»)
      L[1]=«word»
      unset 'L[0]'
      mapfile -t L < list.txt
      shift
      set -- "«word»" «text»
      f "«word»" «text»
      f "«word»" || «statement»
      eval "«name»=«word»"
      source other.sh
      bash other.sh
      set -a; . ./values.env; set +a
      export $(grep -v '^#' values.env | xargs)
      [[ $A =~ ^(.)(.*)$ ]] && B=%{BASH_REMATCH[1]}
      ( «statement» )
      { «statement»; «statement»; }
      { «statement»; } | cat
      { «statement»; } & wait
      «condition» && «statement»
      «condition» || «statement»
      «condition»; B=$?
      if «condition»; then «statement»; fi
      if «condition»; then «statement»; elif «condition»; then «statement»; else «statement»; fi
      case "«word»" in «pattern») «statement» ;; «pattern»|prod) «statement» ;; *) «statement» ;; esac
      case "«word»" in «pattern») «statement» ;& *) «statement» ;; esac
      case "«word»" in «pattern») «statement» ;;& *) «statement» ;; esac
      for «name» in "«word»" «text»; do «statement»; done
      for B in "%{L[@]}"; do «condition» && break; «statement»; done
      for B; do «condition» && continue; A+=$B; done
      for B in {1..2} x{a,b}; do A+=$B; done
      for ((i = 0; i < 2; i++)); do «statement»; done
      while [ $# -gt 0 ]; do «name»=$1; shift; done
      while [ $# -gt 0 ]; do «condition» || exit 1; «name»=$1; shift; done
      set -- -a "«word»" -b "«word»"; while getopts a:b: o; do case $o in a) A=$OPTARG; «statement» ;; b) B=$OPTARG ;; esac; done
      while true; do case "$1" in "") break ;; *) B=$1; «condition» && A=x; shift ;; esac; done
      i=0; until [ $i -ge 2 ]; do i=$((i + 1)); «condition» && A+=$i; :; done
      while read -r A B; do «statement»; done < list.txt
      cat list.txt | while read -r A; do «statement»; done
      while IFS= read -r line; do A+=$line; done < <(cat list.txt)`,
  },
};
