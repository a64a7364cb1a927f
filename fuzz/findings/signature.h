// Tells faults apart by the code of the tool that makes them.
#ifndef FOLDCHECK_FINDINGS_SIGNATURE_H
#define FOLDCHECK_FINDINGS_SIGNATURE_H

#include "fuzz/findings/minimise.h"

// The blocks of the guilty pass that the reduced program reaches, as its wrong neighbours do, and
// that neither the neighbours which are rewritten otherwise nor everyday programs reach. It is
// empty if the tool has no coverage.
Signature fault_signature(Arena *arena, const Minimiser *minimiser, const Fault *fault,
                          const char *pass);

#endif
