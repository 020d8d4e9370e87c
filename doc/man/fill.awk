# Fills in wowed.1.in from what the program says of itself, so that the page cannot go stale.
# It needs the variables program, version, datadir and docdir.

function replace_all(text, old, new,    done, at) {
    done = ""
    while ((at = index(text, old)) > 0) {
        done = done substr(text, 1, at - 1) new
        text = substr(text, at + length(old))
    }
    return done text
}

function roff(text) {
    text = replace_all(text, "\\", "\\e")
    text = replace_all(text, "-", "\\-")
    text = replace_all(text, "'", "\\(aq")
    return "\\&" text
}

# A long one may break after any slash.
function roff_path(path) {
    return replace_all(roff(path), "/", "/\\:")
}

# Runs the program, and returns the number of lines that it printed.
function ask(arguments, lines,    command, count, line) {
    command = program " " arguments
    count = 0
    while ((command | getline line) > 0) {
        lines[++count] = line
    }
    close(command)
    if (count == 0) {
        print "fill.awk: '" command "' printed nothing" | "cat >&2"
        exit 1
    }
    return count
}

# Splits a subcommand's --help into help["Usage"], help["Summary"] and help[HEADING, 1...].
function read_help(subcommand, help,    lines, count, i, heading) {
    split("", help)
    count = ask(subcommand " --help", lines)
    help["Usage"] = substr(lines[1], length("Usage: ") + 1)
    help["Summary"] = lines[3]
    for (i = 4; i <= count; i++) {
        if (match(lines[i], /^[A-Za-z]+/)) {
            heading = substr(lines[i], 1, RLENGTH)
        } else if (lines[i] != "") {
            help[heading, ++help[heading]] = substr(lines[i], 3)
        }
    }
}

# A list item. Its term is a name in bold, then any arguments in italics.
function print_item(term, description,    at) {
    at = index(term " ", " ")
    print ".TP"
    print "\\fB" roff(substr(term, 1, at - 1)) "\\fI" roff(substr(term, at)) "\\fR"
    print roff(description)
}

function print_options(help,    i, line, term) {
    for (i = 1; i <= help["Options"]; i++) {
        line = help["Options", i]
        match(line, /^[^ ]+( [^ ]+)?/)
        term = substr(line, 1, RLENGTH)
        line = substr(line, RLENGTH + 1)
        sub(/^ +/, "", line)
        print_item(term, line)
    }
}

function print_subcommands(    main, help, words, i, j) {
    read_help("", main)
    for (i = 1; i <= main["Subcommands"]; i++) {
        split(main["Subcommands", i], words, " ")
        read_help(words[1], help)
        print ".SS " roff(help["Usage"])
        print roff(help["Summary"] ".")
        print_options(help)
        print ".PP\nExample:\n.RS\n.nf"
        for (j = 1; j <= help["Example"]; j++) {
            print roff(help["Example", j])
        }
        print ".fi\n.RE"
    }
}

function print_commands(    lines, count, i, columns, subject) {
    count = ask("-c help", lines)
    for (i = 1; i <= count; i++) {
        split(lines[i], columns, "\t")
        if (columns[2] != subject) {
            subject = columns[2]
            print ".SS " roff(subject)
        }
        print_item(columns[1], columns[3] ".")
    }
}

$0 == "@OPTIONS@" {
    read_help("", editor_help)
    print_options(editor_help)
    next
}

$0 == "@SUBCOMMANDS@" {
    print_subcommands()
    next
}

$0 == "@COMMANDS@" {
    print_commands()
    next
}

{
    $0 = replace_all($0, "@version@", version)
    $0 = replace_all($0, "@datadir@", roff_path(datadir))
    print replace_all($0, "@docdir@", roff_path(docdir))
}
