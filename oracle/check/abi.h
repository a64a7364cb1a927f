// How a function is called, which running it does not show.
#ifndef FOLDCHECK_CHECK_ABI_H
#define FOLDCHECK_CHECK_ABI_H

#include "oracle/check/attempt.h"

// `proved` if callers of the source can call the target. A `wrong` is as in symbols.h.
CheckResult check_abi(Check *check);

#endif
