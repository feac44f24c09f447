# shellcheck shell=bash
# What may come next on a command line, for bash and zsh alike. Every name comes from the tool's
# --help or from gpufarm-catalog, so none is kept here.

# One list of the gpufarm-catalog beside the tool, a row a line, without its heading.
_gpufarm_list() {
    "${_gpufarm_tool%gpufarm-*}gpufarm-catalog" --format csv "$@" 2>/dev/null | sed 1d
}

_gpufarm_names() {
    _gpufarm_list "$@" | cut -d, -f1
}

# Prints the words of "a (the default), b or c", and nothing for other text.
_gpufarm_choices() {
    sed 's/ ([^)]*)//g' | grep -E '^[^ ,]+(, [^ ,]+)* or [^ ,]+$' | sed 's/,//g; s/ or / /' |
        tr ' ' '\n'
}

# A name with a part in capitals is a pattern, not a figure.
_gpufarm_figures() {
    _gpufarm_list figures | awk -F, '$2 != "table" && $1 !~ /[A-Z]/ { print $1 }'
}

_gpufarm_tables() {
    _gpufarm_list figures |
        awk -F, '$2 == "table" { print $1; if (sub(/.*\./, "", $1)) print $1 }'
}

_gpufarm_key_values() {
    local takes
    takes=$(_gpufarm_list keys "$1" | awk -v start="$1," 'index($0, start) == 1' |
        sed -E 's/^[^,]*,("([^"]*)"|([^,]*)).*/\2\3/')
    case $takes in
    'a file') echo '<file>' ;;
    'a '*' from the catalog')
        takes=${takes#a }
        _gpufarm_names "${takes%% *}"
        ;;
    # A section with a file or a catalog name in it takes that alone, too.
    keys)
        _gpufarm_key_values "$1.file"
        _gpufarm_key_values "$1.name"
        ;;
    *', or none') echo none ;;
    *) printf '%s\n' "$takes" | _gpufarm_choices ;;
    esac
}

# Takes an option's line of the help, and what has been typed of its value.
_gpufarm_option_values() {
    local argument
    argument=$(printf '%s\n' "$1" | cut -d' ' -f2)
    case $argument/$2 in
    KEY=*/*=*) _gpufarm_key_values "${2%%=*}" ;;
    KEY=*) _gpufarm_names keys | sed 's/$/=/' ;;
    KEY/*) _gpufarm_names keys ;;
    FIGURE*/*=*) ;;
    FIGURE=*) _gpufarm_figures | sed 's/$/=/' ;;
    FIGURE/*) _gpufarm_figures ;;
    FILE/* | FOLDER/*) echo '<file>' ;;
    *)
        case $1 in
        '--table '*) _gpufarm_tables ;;
        '--model '*) _gpufarm_names models ;;
        '--system '*) _gpufarm_names systems ;;
        *) printf '%s\n' "$1" | cut -d' ' -f3- | _gpufarm_choices ;;
        esac
        ;;
    esac
}

_gpufarm_operands() {
    echo '<file>'
    case $_gpufarm_tool/$1 in
    *gpufarm-catalog/*gpufarm-catalog)
        _gpufarm_names
        printf '%s\n' equipment keys figures rules
        ;;
    *gpufarm-init/*gpufarm-init) _gpufarm_names systems ;;
    *gpufarm-catalog/[!-]*) _gpufarm_names "$1" ;;
    esac
}

# Takes the tool, the word before the cursor's, and the cursor's. Prints a candidate a line for what
# follows the word's last "=", and "<file>" where a file may stand. One that ends in "=" goes on.
_gpufarm_candidates() {
    local _gpufarm_tool="$1" option="$2" value="$3" options line
    options=$("$1" --help 2>/dev/null | sed -n 's/^  \(-., \| *\)\(--[a-z]\)/\2/p' | tr -s ' ')
    case $value in
    --*=*) option=${value%%=*} value=${value#*=} ;;
    esac
    [ "$option" != -o ] || option=--output
    line=$(printf '%s\n' "$options" | awk -v name="$option" '$1 == name && $2 ~ /^[A-Z][^a-z]*$/')
    if [ -n "$line" ]; then
        _gpufarm_option_values "$line" "$value"
    elif [ "${value#-}" != "$value" ]; then
        printf '%s\n' "$options" | cut -d' ' -f1
    else
        _gpufarm_operands "$2"
    fi
}
