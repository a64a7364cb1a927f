// One operator applied to a whole column of values of at most 64 bits.
#ifndef FOLDCHECK_EVAL_KERNEL_H
#define FOLDCHECK_EVAL_KERNEL_H

#include "oracle/term/term.h"

enum { BATCH_SIZE = 64 };

typedef enum { ISA_PORTABLE, ISA_AVX2, ISA_AVX512, ISA_COUNT } InstructionSet;

bool isa_is_available(InstructionSet isa);
InstructionSet isa_best(void);
const char *isa_name(InstructionSet isa);

// `out` overlaps no argument. Arguments that the operator lacks may be NULL.
typedef void (*Kernel)(Term term, uint64_t *out, const uint64_t *a, const uint64_t *b,
                       const uint64_t *c);

// NULL if only the reference interpreter can evaluate the term's operator.
Kernel kernel_for(Term term, InstructionSet isa);

#endif
