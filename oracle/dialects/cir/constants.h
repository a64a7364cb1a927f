// Constants that ClangIR and its annotations are made of.
#ifndef FOLDCHECK_DIALECTS_CIR_CONSTANTS_H
#define FOLDCHECK_DIALECTS_CIR_CONSTANTS_H

#include "oracle/ir/constant.h"
#include "oracle/ir/layout.h"

// The Constant.spelling of an address that cir.get_global gives.
#define CIR_GET_GLOBAL "get_global"

// `symbol` is not copied.
Constant *cir_address(Arena *arena, const char *symbol, const Type *type);
// Sets the offset of a #cir.global_view from its path through a global of type `type`. An index
// picks a member or an element, or counts whole objects of any other type. Returns false if one
// picks nothing.
bool cir_follow_path(const Layout *layout, const Type *type, Constant *view);

// The first `count` members; any others are zero. `members` is not copied.
Constant *cir_composite(Arena *arena, const Type *type, const Constant *const *members,
                        uint32_t count);

// An array of bytes that starts with `size` characters.
const Constant *cir_characters(Arena *arena, const Type *array, const char *bytes, uint32_t size);
// An annotation's string argument.
const Constant *cir_string_argument(Arena *arena, const char *bytes, uint32_t size);
// All the bytes of an array, then a terminator; NULL unless each is a plain i8.
const char *cir_bytes_of(Arena *arena, const Constant *array);

#endif
