// The tokens of ish.
//
// The lexer sees only ASCII: its input shows any other letter, digit or mark as
// `Z`, and every other character or stray byte as DEL. So names may be in any
// script, and strings and comments may hold any bytes.
//
// Every character is part of some token. Those that the parser never accepts,
// such as UNKNOWN, exist so that it can fail on them and name the cause.
lexer grammar IshLexer;

// The token filter (filter.go) makes these from the tokens around them.
tokens {
    BLOCK_OPEN,     // a `{` that opens statements or match arms, not a record
    TRAILING_COMMA, // a `,` before a closing bracket
    NAMED_FN,       // `fn` before a name
    LABEL,          // a name before `: for` or `: while`
    AS,             // `as` in an import
    FROM,           // `from` in an import
    DIALECT,        // `dialect` before a string, as the first word of a file
    GAP             // what parts the words and redirections of a command
}

// Reserved words. After `.` or `?.`, and as the key of a record, each is a NAME.
AND      : 'and';
BREAK    : 'break';
CATCH    : 'catch';
CONTINUE : 'continue';
ELSE     : 'else';
FALSE    : 'false';
FINALLY  : 'finally';
FN       : 'fn';
FOR      : 'for';
IF       : 'if';
IMPORT   : 'import';
IN       : 'in';
LET      : 'let';
MATCH    : 'match';
MUT      : 'mut';
NOT      : 'not';
NULL     : 'null';
OR       : 'or';
PUB      : 'pub';
RETURN   : 'return';
THROW    : 'throw';
TRUE     : 'true';
TRY      : 'try';
WHILE    : 'while';

NAME : [a-zA-Z_] [a-zA-Z_0-9]*;

NUMBER
    : Digits ('.' Digits)? ([eE] [+\-]? Digits | [kMG])?
    | '0' [xX] ('_'? [0-9a-fA-F])+
    | '0' [oO] ('_'? [0-7])+
    | '0' [bB] ('_'? [01])+
    ;
BAD_NUMBER : [0-9] [0-9_]* ('.' [0-9])? [a-zA-Z_0-9]*;

fragment Digits : [0-9] ('_'? [0-9])*;

RAW_STRING          : ['] ~[']* ['];
UNCLOSED_RAW_STRING : ['] ~[']*;
STRING_OPEN         : '"' -> pushMode(InString);
COMMAND_OPEN        : '`' -> pushMode(InCommand);

PAREN_OPEN    : '(';
PAREN_CLOSE   : ')';
BRACKET_OPEN  : '[';
BRACKET_CLOSE : ']';
BRACE_OPEN    : '{' -> pushMode(DEFAULT_MODE);
BRACE_CLOSE   : '}' -> popMode;

COALESCE      : '??';
OR_OR         : '||';
AND_AND       : '&&';
EQUAL         : '==';
NOT_EQUAL     : '!=';
LESS          : '<';
LESS_EQUAL    : '<=';
GREATER       : '>';
GREATER_EQUAL : '>=';
PIPE          : '|';
PLUS          : '+';
MINUS         : '-';
STAR          : '*';
SLASH         : '/';
SLASH_SLASH   : '//'; // first on its line, it and the rest of the line are a COMMENT
PERCENT       : '%';
CARET         : '^';
ASSIGN        : '=';
PLUS_ASSIGN   : '+=';
MINUS_ASSIGN  : '-=';
STAR_ASSIGN   : '*=';
SLASH_ASSIGN  : '/=';

BANG         : '!';
FAT_ARROW    : '=>';
ARROW        : '->';
DOT          : '.';
QUESTION_DOT : '?.';
ELLIPSIS     : '...';
COMMA        : ',';
COLON        : ':';
SEMICOLON    : ';';

NEWLINE   : '\r'? '\n';
SPACE     : [ \t]+ -> skip;
ATTRIBUTE : '#[cfg' ~[\r\n]*;
COMMENT   : '#' ~[\r\n]* -> channel(HIDDEN);
UNKNOWN   : .;

mode InString;

STRING_CLOSE  : ["] -> popMode;
INTERPOLATION : '${' -> pushMode(DEFAULT_MODE);
TEXT          : (~["$\\] | '\\' .)+ | [$\\];

mode InCommand;

COMMAND_CLOSE : [`] -> popMode;
BLANK         : [ \t\r\n]+;
CONTINUATION  : '\\' '\r'? '\n' -> skip;
ESCAPE        : '\\' .?;
REDIRECT      : [0-9]* ('<' | '>' '>'?) | '&>' '>'?;
DUPLICATE     : [0-9]* '>&' [0-9]+;
BARE_TEXT     : ~[ \t\r\n`'"\\$|&;<>()\u0000]+ | [$];

// What a shell would act on, and ish leaves to the language around the command.
SHELL_SYNTAX
    : [&;()] | [&] [&] | [|] [|&]
    | '<' [<(>&] | [0-9]* '>' [(|&]
    | '$' ([a-zA-Z_] [a-zA-Z_0-9]* | [0-9?@*#!$('])
    ;

COMMAND_PIPE          : [|] -> type(PIPE);
COMMAND_INTERPOLATION : [$] [{] -> type(INTERPOLATION), pushMode(DEFAULT_MODE);
COMMAND_STRING        : ["] -> type(STRING_OPEN), pushMode(InString);
COMMAND_RAW_STRING    : RAW_STRING -> type(RAW_STRING);
COMMAND_UNCLOSED      : UNCLOSED_RAW_STRING -> type(UNCLOSED_RAW_STRING);
COMMAND_UNKNOWN       : . -> type(UNKNOWN);
