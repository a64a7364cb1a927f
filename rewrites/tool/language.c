#include "rewrites/tool/language.h"

typedef struct {
  const char *start;
  Language language;
} Sign;

static const Sign magic_numbers[] = {
    {"BC\xC0\xDE", LANGUAGE_LLVM},
    {"\xDE\xC0\x17\x0B", LANGUAGE_LLVM},
    {"ML\xEFR", LANGUAGE_MLIR},
};

static const Sign line_starts[] = {
    {";", LANGUAGE_LLVM},       {"define", LANGUAGE_LLVM}, {"declare", LANGUAGE_LLVM},
    {"target ", LANGUAGE_LLVM}, {"@", LANGUAGE_LLVM},      {"source_filename", LANGUAGE_LLVM},
    {"//", LANGUAGE_MLIR},      {"module", LANGUAGE_MLIR}, {"\"", LANGUAGE_MLIR},
    {"#", LANGUAGE_MLIR},       {"func.", LANGUAGE_MLIR},  {"builtin.", LANGUAGE_MLIR},
    {"llvm.", LANGUAGE_MLIR},   {"spirv.", LANGUAGE_MLIR}, {"cir.", LANGUAGE_MLIR},
};

static const Sign *sign_at(const char *text, const Sign *signs, size_t count) {
  for (size_t i = 0; i < count; i++)
    if (strncmp(text, signs[i].start, strlen(signs[i].start)) == 0)
      return &signs[i];
  return NULL;
}

static const Sign *magic_number(const char *bytes, size_t size) {
  return size >= 4 ? sign_at(bytes, magic_numbers, COUNT_OF(magic_numbers)) : NULL;
}

bool is_binary_ir(const char *bytes, size_t size) { return magic_number(bytes, size) != NULL; }

Language language_of_ir(const char *bytes, size_t size, Language if_unclear) {
  const Sign *sign = magic_number(bytes, size);
  for (const char *line = bytes; !sign && line; line = strchr(line, '\n')) {
    line += strspn(line, " \t\r\n");
    sign = sign_at(line, line_starts, COUNT_OF(line_starts));
  }
  return sign ? sign->language : if_unclear;
}

void undo_layout_upgrade(Module *module, const char *bytes, size_t size, const char *source_text) {
  static const char opening[] = "target datalayout = \"";
  if (module->language != LANGUAGE_LLVM || !is_binary_ir(bytes, size))
    return;
  for (const char *at = source_text; (at = strstr(at, opening)); at++) {
    const char *layout = at + strlen(opening);
    if ((at == source_text || at[-1] == '\n') && *layout != '"')
      module->data_layout = arena_text(module->arena, layout, strcspn(layout, "\""));
  }
}
