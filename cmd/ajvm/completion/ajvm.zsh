#compdef ajvm
# Completion for ajvm in zsh. ajvm itself works out the candidates.
_ajvm() {
	local -a answer whole open
	local line entry
	answer=("${(@f)$(${~words[1]} completion --for "${(@Q)words[2,CURRENT-1]}" "${(Q)PREFIX}" 2> /dev/null)}")
	for line in "${(@)answer[2,-1]}"; do
		entry=${${line//:/\\:}/$'\t'/:}
		if [[ ${line%%$'\t'*} == *[=:] ]]; then open+=("$entry"); else whole+=("$entry"); fi
	done
	_describe ajvm whole -- open -S ''
	if [[ $answer[1] == files ]]; then
		compset -P '*[=:]'
		_files
	fi
	(( compstate[nmatches] ))
}
if [[ $funcstack[1] == _ajvm ]]; then _ajvm "$@"; else compdef _ajvm ajvm; fi
