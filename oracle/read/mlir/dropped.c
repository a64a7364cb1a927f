// MLIR's parser drops the keys of `<{...}>` that an operation does not have. They are found by
// setting the keys in the file's text against those that the parsed operations show.
#include "oracle/read/mlir/parts.h"

typedef struct {
  const char *at; // the quote before the operation's name
  const char *key;
} Use;

// All that the text says of the operations of one name.
typedef struct {
  LIST(Use) uses;
  Map keys; // to a bool: whether a parsed operation has shown it
  uint32_t unseen;
} Written;

static void add_use(MlirReader *reader, const char *quote, const char *key, size_t length) {
  Arena *arena = reader->file_arena;
  size_t name_length = (size_t)(mlir_string_end(quote) - quote - 1);
  Written *written = map_get(&reader->written, quote + 1, name_length);
  if (!written) {
    written = ARENA_NEW(arena, Written);
    map_put(arena, &reader->written, quote + 1, name_length, written);
  }
  LIST_PUSH(arena, written->uses, (Use){quote, arena_text(arena, key, length)});
  if (!map_get(&written->keys, key, length)) {
    map_put(arena, &written->keys, key, length, ARENA_NEW(arena, bool));
    written->unseen++;
  }
}

static const char *after_brackets(const char *at, char bracket) {
  const char *close = *at == bracket ? mlir_closing_bracket(at) : NULL;
  return close ? mlir_skip_spaces(close + 1) : at;
}

// An alias in place of the dictionary counts as a key, which no operation has.
static void add_keys(MlirReader *reader, const char *quote, const char *properties) {
  if (*properties != '{') {
    add_use(reader, quote, properties, strcspn(properties, "> \t\r\n"));
    return;
  }
  MlirPieces entries = mlir_pieces(reader, properties, '{');
  LIST_EACH (entry, entries) {
    bool is_quoted = **entry == '"';
    add_use(reader, quote, *entry + is_quoted,
            strcspn(*entry + is_quoted, is_quoted ? "\"" : "= \t\r\n"));
  }
}

static void scan_text(MlirReader *reader) {
  for (const char *quote = reader->text; (quote = strchr(quote, '"'));) {
    const char *end = mlir_string_end(quote);
    if (!*end)
      return;
    const char *operands = mlir_skip_spaces(end + 1);
    const char *next = after_brackets(after_brackets(operands, '('), '[');
    if (*operands == '(' && *next == '<')
      add_keys(reader, quote, mlir_skip_spaces(next + 1));
    quote = end + 1;
  }
}

static Written *written_of(const MlirReader *reader, MlirOperation op) {
  MlirStringRef name = mlirIdentifierStr(mlirOperationGetName(op));
  return map_get(&reader->written, name.data, name.length);
}

static MlirWalkResult note_shown_keys(MlirOperation handle, void *reader) {
  Written *written = written_of(reader, handle);
  if (!written || !written->unseen)
    return MlirWalkResultAdvance;
  MlirOp op = mlir_open_properties(reader, handle);
  LIST_EACH (entry, op.attributes) {
    bool *is_shown = map_get_name(&written->keys, entry->name);
    if (is_shown && !*is_shown) {
      *is_shown = true;
      written->unseen--;
    }
  }
  return MlirWalkResultAdvance;
}

void mlir_find_dropped_keys(MlirReader *reader) {
  scan_text(reader);
  if (reader->written.count)
    mlirOperationWalk(reader->top, note_shown_keys, reader, MlirWalkPreOrder);
  arena_reset(reader->scratch);
}

const char *mlir_dropped_key(const MlirReader *reader, MlirOperation op) {
  const Written *written = reader->written.count ? written_of(reader, op) : NULL;
  // An operation that MLIR does not know keeps all its properties.
  if (!written || !written->unseen || !mlirOperationGetTypeID(op).ptr)
    return NULL;
  const char *place = mlir_place_of(reader, op);
  LIST_EACH (use, written->uses)
    if ((!place || place == use->at) && !*(bool *)map_get_name(&written->keys, use->key))
      return use->key;
  return NULL;
}
