# Completion for ajvm in fish. ajvm itself works out the candidates.
function __ajvm_answer
	set -l words (commandline -opc)
	set -l current (commandline -ct)
	set -l program (string replace -r '^~' $HOME -- $words[1])
	set -e words[1]
	$program completion --for $words "$current" 2> /dev/null
end
complete -c ajvm -f -a '(__ajvm_answer)[2..]'
complete -c ajvm -F -n 'test (__ajvm_answer)[1] = files'
