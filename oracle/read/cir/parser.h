// ClangIR's types and attributes. MLIR does not know the dialect, so they arrive as text in which
// the file's aliases are still to be expanded. Whatever fails here is `unsupported`.
#ifndef FOLDCHECK_READ_CIR_PARSER_H
#define FOLDCHECK_READ_CIR_PARSER_H

#include "oracle/dialects/cir/constants.h"
#include "oracle/dialects/cir/spelling.h"
#include "oracle/dialects/cir/types.h"
#include "oracle/read/mlir/reader.h"

// MlirReader.dialect_data.
typedef struct {
  Map aliases;         // by name, with the sigil, to the text that follows the `=`
  Map global_types;    // by name in the module, to the MlirAttribute
  Map functions;       // the same, to the MlirOperation
  bool is_upstream;    // it numbers calling conventions as llvm-project does, not as the incubator
  uint32_t expansions; // of aliases, in the type or attribute being read
} CirFile;

typedef struct {
  MlirReader *reader;
  const char *at;
  uint32_t depth;
} CirParser;

typedef struct {
  const char *bytes; // in the module's arena, with a terminator
  uint32_t size;
} CirString;

// Finds the file's aliases on the first call.
CirFile *cir_file(MlirReader *reader);
CirParser cir_parser(MlirReader *reader, const char *text);

// Gives up, quoting the text from here on.
_Noreturn void cir_refuse(const CirParser *parser);
// The next character that is not white space or in a comment.
char cir_peek(CirParser *parser);
// Moves past the token if it is next. One that ends in a letter must not go on as a longer name.
bool cir_accept(CirParser *parser, const char *token);
void cir_expect(CirParser *parser, const char *token);
// For the items of a list whose opening bracket has been read: says whether another follows, and
// moves past its comma, or else past `close`.
bool cir_next_item(CirParser *parser, uint32_t items_read, const char *close);
// A name, with any sigil, or a number. In the scratch arena.
const char *cir_word(CirParser *parser);
int64_t cir_integer(CirParser *parser);
CirString cir_string(CirParser *parser);
// Moves past a word and the brackets that follow it.
void cir_skip(CirParser *parser);

// If an alias is next, moves past it and sets `definition` to read what it stands for.
bool cir_enter_alias(CirParser *parser, CirParser *definition);
// Around whatever recurses.
void cir_descend(CirParser *parser);
static inline void cir_ascend(CirParser *parser) { parser->depth--; }

const Type *cir_parse_type(CirParser *parser);
// `target<3>` or `offload_local`.
CirSpace cir_parse_space(CirParser *parser);
// `addrspace(...)`, `target_address_space(3)` or `lang_address_space(offload_local)`.
CirSpace cir_parse_marked_space(CirParser *parser);
// An attribute that holds a value of the type, in the module's arena.
const Constant *cir_parse_constant(CirParser *parser, const Type *type);
// The address of a global or function of the module.
Constant *cir_read_address(MlirReader *reader, const char *symbol, const Type *type);

#endif
