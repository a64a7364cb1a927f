// What LLVM can tell of a file without its being translated (library.h).
#include "oracle/read/llvm/library.h"
#include "oracle/read/llvm/reader.h"

#include <llvm-c/DebugInfo.h>

const char *llvm_canonical_text(Arena *arena, const char *bytes, size_t size) {
  LlvmReader reader = {.context = LLVMContextCreate()};
  const char *text = NULL;
  if (!parse_unverified(&reader, bytes, size)) {
    LLVMStripModuleDebugInfo(reader.source);
    text = take_message(arena, LLVMPrintModuleToString(reader.source));
  }
  LLVMContextDispose(reader.context);
  arena_free(&reader.arena);
  return text;
}

// Returns NULL if the function has none.
static const char *place_of(Arena *arena, LLVMValueRef function) {
  unsigned length = 0;
  const char *file =
      LLVMGetSubprogram(function) ? LLVMGetDebugLocFilename(function, &length) : NULL;
  return length ? arena_format(arena, "%.*s:%u", (int)length, file, LLVMGetDebugLocLine(function))
                : NULL;
}

Map llvm_source_places(Arena *arena, const char *bytes, size_t size) {
  static const char sign[] = "!DISubprogram";
  Map places = {0};
  if (!is_bitcode(bytes, size) && !memmem(bytes, size, sign, strlen(sign)))
    return places;
  LlvmReader reader = {.context = LLVMContextCreate()};
  LLVMValueRef function =
      parse_unverified(&reader, bytes, size) ? NULL : LLVMGetFirstFunction(reader.source);
  for (; function; function = LLVMGetNextFunction(function))
    map_put_name(arena, &places, llvm_value_name(function), place_of(arena, function));
  LLVMContextDispose(reader.context);
  arena_free(&reader.arena);
  return places;
}
