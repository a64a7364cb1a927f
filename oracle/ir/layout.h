// Where values lie in memory, as an LLVM data layout string says (LangRef, Data Layout).
#ifndef FOLDCHECK_IR_LAYOUT_H
#define FOLDCHECK_IR_LAYOUT_H

#include "oracle/ir/type.h"

typedef struct Layout Layout;

// Takes NULL for LLVM's default layout. The result lasts for the life of the process. The text has
// passed a real parser already, so parts that are not understood are skipped.
const Layout *layout_of(const char *data_layout);

bool layout_is_big_endian(const Layout *layout);
// In bits.
uint32_t layout_pointer_width(const Layout *layout, uint32_t address_space);
uint32_t layout_index_width(const Layout *layout, uint32_t address_space);
bool layout_is_integral(const Layout *layout, uint32_t address_space);
// What is known of the address of a function that states this alignment, in bytes; 0 for nothing.
uint64_t layout_function_align(const Layout *layout, uint64_t stated);

// The rest take any type of a value but a memref, and saturate. A scalable vector counts as if
// vscale were 1, and `index` is as wide as a pointer's index.

// The bits of a scalar or vector, with no padding.
uint64_t layout_bit_size(const Layout *layout, const Type *type);
// The bytes that a store may overwrite.
uint64_t layout_store_size(const Layout *layout, const Type *type);
// The bytes from one element of an array to the next: C's sizeof.
uint64_t layout_size(const Layout *layout, const Type *type);
// The alignment that the ABI asks for, in bytes.
uint64_t layout_align(const Layout *layout, const Type *type);
// What LLVM gives a global that it defines and that states none.
uint64_t layout_global_align(const Layout *layout, const Type *type);
// Of a member of a struct or an element of an array, in bytes.
uint64_t layout_member_offset(const Layout *layout, const Type *aggregate, uint64_t index);

#endif
