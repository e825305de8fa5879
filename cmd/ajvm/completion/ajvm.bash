# Completion for ajvm in bash. ajvm itself works out the candidates.
_ajvm() {
	local line=${COMP_LINE:0:COMP_POINT} words answer candidate
	read -a words <<< "$line"
	[[ $line == *[^\\][[:space:]] ]] && words+=('')
	mapfile -t answer < <("${1/#\~/$HOME}" completion --for "${words[@]:1}" 2> /dev/null)
	# bash replaces only what follows the last = or :
	local kept=${words[-1]%"$2"}
	COMPREPLY=()
	for candidate in "${answer[@]:1}"; do
		candidate=${candidate%%$'\t'*}
		COMPREPLY+=("${candidate#"$kept"}")
	done
	if [[ ${answer[0]} == files && ${#COMPREPLY[@]} == 0 ]]; then
		compopt -o default
	elif [[ ${answer[0]} == files ]]; then
		compopt -o filenames
		mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -f -- "$2")
	elif [[ ${COMPREPLY[0]} == *[=:] ]]; then
		compopt -o nospace
	fi
}
complete -F _ajvm ajvm
