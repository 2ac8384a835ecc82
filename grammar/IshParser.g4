// The syntax of ish.
//
// The grammar is LL(1): the next token settles every choice, so nothing is
// ambiguous, parsing is linear and there is no prediction cache to warm. Where
// one token would not do, the token filter (filter.go) has looked further. It
// has also dropped each NEWLINE that does not end a statement or a match arm.
parser grammar IshParser;

options { tokenVocab = IshLexer; }

file    : (dialect (separator statements)? | statements) EOF;
dialect : DIALECT stringLiteral;

// Statements

statements : statement? (separator statement?)*;
separator  : NEWLINE | ';';
block      : BLOCK_OPEN statements '}';

statement
    : 'pub'? (binding | function)
    | (LABEL ':')? (forLoop | whileLoop)
    | importation
    | expression
    ;

binding   : 'let' 'mut'? pattern (':' typeUnion)? '=' expression;
function  : NAMED_FN NAME signature (block | '=>' body);
forLoop   : 'for' pattern 'in' expression block;
whileLoop : 'while' expression block;

importation : 'import' (stringLiteral (AS NAME)? | importNames FROM stringLiteral);
importNames : '{' importName (',' importName)* TRAILING_COMMA? '}';
importName  : NAME (AS NAME)?;

// Functions

signature : '(' (parameter (',' parameter)* TRAILING_COMMA?)? ')' ('->' typeUnion)?;
parameter : '...'? NAME (':' typeUnion)? ('=' expression)?;
typeUnion : typeName ('|' typeName)*;
typeName  : NAME | 'null';
body      : block | expression;

// Expressions
//
// An expression is a chain of operands, operators and stages, which precedence
// then groups (operator.go). Loosest first:
//
//     = += -= *= /=                only as a statement or after =>
//     ??
//     || or
//     && and
//     not
//     == != < <= > >= in not in    these do not chain
//     | stage                      a suffix: `xs | len + 1` adds to the length
//     + -
//     * / // %
//     ! -                          prefixes
//     ^                            groups to the right
//
// A lambda or a jump takes in all that follows it, and so ends its chain. The
// operator before it must be an assignment, ??, || or &&.

expression
    : operand operation?
    | 'fn' signature (block | '=>' body)
    | 'return' expression?
    | 'throw' expression
    | branch
    ;

operation : infix expression | pipe;
branch    : ('break' | 'continue') NAME?;

infix
    : '=' | '+=' | '-=' | '*=' | '/='
    | '??' | '||' | 'or' | '&&' | 'and'
    | '==' | '!=' | '<' | '<=' | '>' | '>=' | 'in' | 'not' 'in'
    | '+' | '-' | '*' | '/' | '//' | '%' | '^'
    ;

operand   : prefix* primary (arguments | selector)*;
prefix    : 'not' | '!' | '-';
arguments : '(' items? ')';
selector  : field | subscript;
field     : ('.' | '?.') NAME;
subscript : '[' (low=expression (':' high=expression?)? | ':' high=expression?) ']';

primary
    : NAME
    | constant
    | stringLiteral
    | command
    | array
    | record
    | field // of the row: `.size`
    | group
    | conditional
    | matching
    | attempt
    ;

constant : NUMBER | 'true' | 'false' | 'null';
group    : '(' expression ')';
array    : '[' items? ']';
items    : item (',' item)* TRAILING_COMMA?;
item     : '...'? expression;
record   : '{' (entry (',' entry)* TRAILING_COMMA?)? '}';

entry
    : NAME (':' value=expression)?
    | (stringLiteral | '[' key=expression ']') ':' value=expression
    | '...' value=expression
    ;

stringLiteral : RAW_STRING | '"' (TEXT | interpolation)* STRING_CLOSE;
interpolation : INTERPOLATION expression '}';

conditional : 'if' expression block ('else' (block | conditional))?;
matching    : 'match' expression BLOCK_OPEN arm? ((',' | separator) arm?)* '}';
arm         : pattern ('if' expression)? '=>' body;
attempt     : 'try' block (catchClause finallyClause? | finallyClause);

catchClause   : 'catch' NAME? block;
finallyClause : 'finally' block;

// Pipelines

pipe : '|' (stage operation? | stageLambda pipe?);

stage
    : NAME ('.' NAME)* (arguments selector*)? // the selectors apply to the stage's result
    | field selector*
    | command
    ;

// A stage's lambda ends at the next `|`: its body is an expression without pipes.
stageLambda : 'fn' signature (block | '=>' (block | stageBody));

stageBody
    : operand (infix stageBody)?
    | stageLambda
    | 'return' stageBody?
    | 'throw' stageBody
    | branch
    ;

// Patterns

pattern : choice ('|' choice)*;
choice  : NAME | constant | '-' NUMBER | stringLiteral | arrayPattern | recordPattern;

arrayPattern  : '[' (itemPattern (',' itemPattern)* TRAILING_COMMA?)? ']';
itemPattern   : pattern | restPattern;
recordPattern : '{' (fieldPattern (',' fieldPattern)* TRAILING_COMMA?)? '}';
fieldPattern  : NAME (':' pattern)? | stringLiteral ':' pattern | restPattern;
restPattern   : '...' NAME?;

// Commands

command  : '`' program ('|' program)* COMMAND_CLOSE;
program  : element (GAP element)*;
element  : word | REDIRECT word | DUPLICATE; // leading words of the form NAME=value set variables
word     : (BARE_TEXT | ESCAPE | stringLiteral | interpolation)+;
