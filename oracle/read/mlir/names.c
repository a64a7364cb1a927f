// MLIR's parser drops the names of values, but keeps where each operation and argument stood.
#include "oracle/read/mlir/parts.h"

#include <ctype.h>
#include <stdlib.h>

static const char *source_of(const MlirReader *reader, MlirLocation location) {
  if (!mlirLocationIsAFileLineColRange(location) ||
      mlirIdentifierStr(mlirLocationFileLineColRangeGetFilename(location)).length > 1)
    return NULL; // a loc(...) in the text names another file
  int line = mlirLocationFileLineColRangeGetStartLine(location);
  int column = mlirLocationFileLineColRangeGetStartColumn(location);
  if (line < 1 || (uint32_t)line >= reader->lines.count || column < 1)
    return NULL;
  const char *start = reader->lines.items[line - 1];
  return column <= reader->lines.items[line] - start ? start + column - 1 : NULL;
}

const char *mlir_place_of(const MlirReader *reader, MlirOperation op) {
  return reader->has_locations ? NULL : source_of(reader, mlirOperationGetLocation(op));
}

static bool is_name_character(char c) {
  return isalnum((unsigned char)c) || c == '_' || c == '.' || c == '$' || c == '-';
}

static const char *name_at(MlirReader *reader, const char *percent) {
  size_t length = 0;
  while (is_name_character(percent[1 + length]))
    length++;
  return arena_text(reader->scratch, percent + 1, length);
}

const char *mlir_argument_name(MlirReader *reader, MlirValue argument) {
  const char *source = source_of(reader, mlirValueGetLocation(argument));
  return source && *source == '%' ? name_at(reader, source) : NULL;
}

static const char *before_spaces(const MlirReader *reader, const char *at) {
  while (at > reader->text && isspace((unsigned char)at[-1]))
    at--;
  return at;
}

// The % of the `%name` or `%name:count` that precedes `separator`, which precedes `end`.
static const char *group_before(const MlirReader *reader, const char *end, char separator) {
  const char *at = before_spaces(reader, end);
  if (at == reader->text || at[-1] != separator)
    return NULL;
  at = before_spaces(reader, at - 1);
  while (at > reader->text && (is_name_character(at[-1]) || at[-1] == ':'))
    at--;
  return at > reader->text && at[-1] == '%' ? at - 1 : NULL;
}

const char *mlir_result_name(MlirReader *reader, MlirOperation op, uint32_t index) {
  const char *group = source_of(reader, mlirOperationGetLocation(op));
  long first = mlirOperationGetNumResults(op);
  for (char separator = '='; group && (group = group_before(reader, group, separator));
       separator = ',') {
    const char *name = name_at(reader, group);
    const char *colon = group + 1 + strlen(name);
    first -= *colon == ':' ? strtol(colon + 1, NULL, 10) : 1;
    if (first > index)
      continue;
    if (*colon != ':')
      return name;
    // Only a name made wholly of digits may start with one.
    return arena_format(reader->scratch, "%s%s_%ld", isdigit((unsigned char)*name) ? "r" : "", name,
                        index - first);
  }
  return NULL;
}
