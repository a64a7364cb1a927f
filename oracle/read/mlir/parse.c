// Runs MLIR's parser and verifier, and says what kind of fault they found.
#include "oracle/read/mlir/parts.h"
#include "oracle/support/limits.h"

#include <ctype.h>
#include <mlir-c/Diagnostics.h>
#include <mlir-c/RegisterEverything.h>

// A context never frees an attribute or location, so it is replaced after this much text.
enum { BYTES_PER_CONTEXT = 4 << 20 };

static MlirLogicalResult swallow(MlirDiagnostic diagnostic, void *unused) {
  (void)diagnostic, (void)unused;
  return mlirLogicalResultSuccess();
}

static MlirContext context_for(size_t size) {
  static MlirDialectRegistry registry;
  static MlirContext context;
  static size_t bytes_read;
  if (!registry.ptr) {
    registry = mlirDialectRegistryCreate();
    mlirRegisterAllDialects(registry);
  }
  if (!context.ptr || bytes_read > BYTES_PER_CONTEXT) {
    if (context.ptr)
      mlirContextDestroy(context);
    context = mlirContextCreateWithRegistry(registry, false); // no threads: callers fork
    mlirContextSetAllowUnregisteredDialects(context, true);
    mlirContextAttachDiagnosticHandler(context, swallow, NULL, NULL);
    bytes_read = 0;
  }
  bytes_read += size;
  return context;
}

// Named structs belong to the context, where another file's body for the name would be an error.
static size_t weight_of(const char *text, size_t size) {
  bool names_structs = memmem(text, size, "struct<\"", 8) != NULL;
  return names_structs ? BYTES_PER_CONTEXT + 1 : size;
}

typedef struct {
  Arena *arena;
  ReadError *error;
} FirstError;

static bool is_from_verifier(MlirDiagnostic diagnostic, const char *message) {
  return strstr(message, "' op ") || strstr(message, "does not dominate") ||
         strstr(message, "block with no terminator") || strstr(message, "empty block") ||
         strstr(message, "redefinition of symbol") ||
         (mlirDiagnosticGetNumNotes(diagnostic) && strstr(message, "doesn't match"));
}

static void classify(Arena *arena, MlirDiagnostic diagnostic, ReadError *error) {
  const char *message = error->message;
  const char *advice = NULL;
  if (strstr(message, "not found for custom op")) {
    size_t length = strcspn(message, "(");
    message = arena_text(arena, message, length - (message[length - 1] == ' '));
    advice = "print this dialect in generic form, with its own tool and --mlir-print-op-generic";
  } else if (strstr(message, "' is unknown") || strstr(message, "unregistered operation") ||
             strstr(message, "bytecode version")) {
    advice = "it may be of another version of MLIR than 22, which is the one read here";
  }
  if (advice)
    error->message = arena_format(arena, "%s; %s", message, advice);
  error->fault = advice                                  ? READ_VERSION
                 : is_from_verifier(diagnostic, message) ? READ_INVALID
                                                         : READ_SYNTAX;
}

static MlirLogicalResult keep_first_error(MlirDiagnostic diagnostic, void *first_pointer) {
  FirstError *first = first_pointer;
  if (first->error->message || mlirDiagnosticGetSeverity(diagnostic) != MlirDiagnosticError)
    return mlirLogicalResultSuccess();
  MlirSink sink = {first->arena};
  mlirDiagnosticPrint(diagnostic, mlir_sink_append, &sink);
  first->error->message = mlir_sink_text(&sink);
  MlirLocation location = mlirDiagnosticGetLocation(diagnostic);
  if (mlirLocationIsAFileLineColRange(location)) {
    first->error->line = (uint32_t)mlirLocationFileLineColRangeGetStartLine(location);
    first->error->column = (uint32_t)mlirLocationFileLineColRangeGetStartColumn(location);
  }
  classify(first->arena, diagnostic, first->error);
  return mlirLogicalResultSuccess();
}

static MlirModule parse(MlirReader *reader, const char *bytes, size_t size, ReadError *error) {
  *error = (ReadError){0};
  MlirDiagnosticHandlerID handler = mlirContextAttachDiagnosticHandler(
      reader->context, keep_first_error, &(FirstError){reader->arena, error}, NULL);
  MlirModule module = mlirModuleCreateParse(reader->context, mlirStringRefCreate(bytes, size));
  mlirContextDetachDiagnosticHandler(reader->context, handler);
  if (!module.ptr && !error->message)
    error->message = "MLIR cannot read this";
  return module;
}

// MLIR's parser recurses, and would overflow the stack.
static bool nests_too_deeply(const char *text) {
  uint32_t depth = 0;
  for (const char *at = text; (at = strpbrk(at, "\"/<([{>)]}")); at++) {
    if (*at == '"' || *at == '/') {
      at = *at == '"' ? mlir_string_end(at) : at[1] == '/' ? strchrnul(at, '\n') : at;
      if (!*at)
        break;
    } else if (strchr("<([{", *at)) {
      if (at[1] != '=' && ++depth > LIMIT_NESTING)
        return true;
    } else if (depth && (*at != '>' || at[-1] != '-')) {
      depth--;
    }
  }
  return false;
}

static const char *without_comments(Arena *arena, const char *text) {
  char *copy = arena_string(arena, text);
  for (char *at = copy; *(at += strcspn(at, "\"/")); at += *at != 0) {
    if (*at == '"')
      at += mlir_string_end(at) - at;
    else if (at[1] == '/')
      memset(at, ' ', strcspn(at, "\r\n"));
  }
  return copy;
}

static bool has_locations(const char *text) {
  for (const char *at = text; (at = strstr(at, "loc")); at++)
    if (*mlir_skip_spaces(at + strlen("loc")) == '(' &&
        (at == text || !(isalpha((unsigned char)at[-1]) || strchr("_@", at[-1]))))
      return true;
  return false;
}

// The last entry is the end of the text.
static void set_text(MlirReader *reader, const char *text) {
  reader->text = text = without_comments(reader->file_arena, text);
  reader->has_locations = has_locations(text);
  reader->may_divide = reader->has_locations && mlir_may_divide(text, strlen(text));
  reader->lines.count = 0;
  LIST_PUSH(reader->file_arena, reader->lines, text);
  while (*text) {
    text = strchrnul(text, '\n');
    text += *text == '\n';
    LIST_PUSH(reader->file_arena, reader->lines, text);
  }
}

static void blame_typed_pointers(MlirReader *reader, ReadError *error) {
  if (error->line < 1 || error->line >= reader->lines.count)
    return;
  const char *const *line = &reader->lines.items[error->line - 1];
  const char *pointer = memmem(line[0], (size_t)(line[1] - line[0]), "ptr<", 4);
  if (pointer && (pointer[4] < '0' || pointer[4] > '9') && !strstr(error->message, "spirv") &&
      memmem(line[0], (size_t)(line[1] - line[0]), "!llvm.", 6)) {
    error->fault = READ_VERSION;
    error->message = "typed LLVM pointers, as MLIR 16 makes them, cannot be read; use MLIR 17 or "
                     "later, or the lowering's option use-opaque-pointers";
  }
}

static MlirModule parse_text(MlirReader *reader, const char *text, size_t size, ReadError *error) {
  set_text(reader, text);
  MlirModule module = parse(reader, text, size, error);
  const char *upgraded = module.ptr ? NULL : mlir_upgrade(reader->file_arena, text);
  if (upgraded) {
    set_text(reader, upgraded);
    module = parse(reader, upgraded, strlen(upgraded), error);
  }
  if (!module.ptr)
    blame_typed_pointers(reader, error);
  return module;
}

static MlirModule refuse(MlirReader *reader, ReadError *error, const char *what, int limit) {
  *error = (ReadError){
      .fault = READ_LIMIT,
      .message = arena_format(reader->arena, "the file is past the limit of %d %s", limit, what)};
  return (MlirModule){0};
}

MlirModule mlir_parse(MlirReader *reader, const char *bytes, size_t size, ReadError *error) {
  if (size > LIMIT_FILE_BYTES)
    return refuse(reader, error, "MiB", LIMIT_FILE_BYTES >> 20);
  // The lexer wants a terminator, and the bytecode reader aligned bytes.
  const char *text = arena_text(reader->file_arena, bytes, size);
  bool is_bytecode = strncmp(text, "ML\xefR", 4) == 0;
  reader->context = context_for(is_bytecode ? BYTES_PER_CONTEXT + 1 : weight_of(text, size));
  if (is_bytecode) {
    set_text(reader, "");
    reader->may_divide = mlir_may_divide(text, size);
    return parse(reader, text, size, error);
  }
  size_t mark = strncmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
  if (strlen(text) < size) {
    *error = (ReadError){.message = "the file holds a NUL byte, so it is not MLIR text in UTF-8"};
    return (MlirModule){0};
  }
  if (nests_too_deeply(text))
    return refuse(reader, error, "nested brackets", LIMIT_NESTING);
  return parse_text(reader, text + mark, size - mark, error);
}
