// The text of types and attributes, for what the C API has no getters.
#include "oracle/read/mlir/parts.h"
#include "oracle/support/limits.h"

#include <ctype.h>

void mlir_sink_append(MlirStringRef part, void *sink_pointer) {
  MlirSink *sink = sink_pointer;
  if (sink->size + part.length >= sink->capacity) {
    sink->capacity = 2 * (sink->size + part.length) + 32;
    char *larger = arena_alloc(sink->arena, sink->capacity);
    sink->bytes = sink->size ? memcpy(larger, sink->bytes, sink->size) : larger;
  }
  if (part.length)
    memcpy(sink->bytes + sink->size, part.data, part.length);
  sink->size += part.length;
}

const char *mlir_string(MlirReader *reader, MlirStringRef string) {
  return string.length ? arena_text(reader->scratch, string.data, string.length) : "";
}

const char *mlir_type_text(MlirReader *reader, MlirType type) {
  MlirSink sink = {reader->scratch};
  mlirTypePrint(type, mlir_sink_append, &sink);
  return mlir_sink_text(&sink);
}

const char *mlir_attribute_text(MlirReader *reader, MlirAttribute attribute) {
  MlirSink sink = {reader->scratch};
  mlirAttributePrint(attribute, mlir_sink_append, &sink);
  return mlir_sink_text(&sink);
}

const char *mlir_string_end(const char *quote) {
  const char *at = quote + 1;
  while (*at && *at != '"')
    at += at[0] == '\\' && at[1] ? 2 : 1;
  return at;
}

// A comparison of an integer set stands directly in round brackets.
const char *mlir_closing_bracket(const char *open) {
  char brackets[2 * LIMIT_NESTING];
  uint32_t depth = 0;
  for (const char *at = open; *at && depth < sizeof brackets; at++) {
    at = *at == '"' ? mlir_string_end(at) : at;
    if (!*at)
      break;
    bool compares = depth && brackets[depth - 1] == '(' &&
                    (*at == '>' || (*at == '<' && *mlir_skip_spaces(at + 1) == '='));
    if (at[0] == '-' && at[1] == '>')
      at++;
    else if (!compares && strchr("<([{", *at))
      brackets[depth++] = *at;
    else if (!compares && strchr(">)]}", *at) && --depth == 0)
      return at;
  }
  return NULL;
}

static const char *trimmed(Arena *arena, const char *start, const char *end) {
  while (start < end && isspace((unsigned char)*start))
    start++;
  while (end > start && isspace((unsigned char)end[-1]))
    end--;
  return arena_text(arena, start, (size_t)(end - start));
}

MlirPieces mlir_pieces(MlirReader *reader, const char *text, char bracket) {
  MlirPieces pieces = {0};
  const char *open = strchr(text, bracket);
  const char *close = open ? mlir_closing_bracket(open) : NULL;
  if (!close)
    return pieces;
  const char *start = open + 1;
  for (const char *at = start; at <= close; at++) {
    if (*at == '"') {
      at = mlir_string_end(at);
    } else if (strchr("<([{", *at)) {
      const char *inner = mlir_closing_bracket(at);
      at = inner && inner < close ? inner : at;
    } else if (*at == ',' || at == close) {
      const char *piece = trimmed(reader->scratch, start, at);
      if (*piece || pieces.count)
        LIST_PUSH(reader->scratch, pieces, piece);
      start = at + 1;
    }
  }
  return pieces;
}
