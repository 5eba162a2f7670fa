# shellcheck shell=bash
# Sourced, after scripts/setup.sh, by the optional scripts that run other people's JavaScript.

# need_npm NAME@VERSION... installs packages outside the tree, where node then finds them.
need_npm() {
	command -v node >/dev/null && command -v npm >/dev/null || fail "This needs Node.js and npm: apt-get install nodejs npm"
	local package folder
	NODE_PATH=
	for package; do
		folder=${tools:?}/npm/${package//\//-}
		if [ ! -f "$folder/installed" ]; then
			say "Installing $package in $folder"
			mkdir -p "$folder"
			npm install --prefix "$folder" --ignore-scripts --no-audit --no-fund --loglevel=error "$package" >&2
			touch "$folder/installed"
		fi
		NODE_PATH+=${NODE_PATH:+:}$folder/node_modules
	done
	export NODE_PATH
}
