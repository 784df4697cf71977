#pragma once

// The preprocessor must be able to test these.
// NOLINTBEGIN(modernize-macro-to-enum)
#define RAMJET_MAJOR_VERSION 0
#define RAMJET_MINOR_VERSION 1
#define RAMJET_SUBMINOR_VERSION 0
// NOLINTEND(modernize-macro-to-enum)
#define RAMJET_VERSION \
  (RAMJET_MAJOR_VERSION * 100000 + RAMJET_MINOR_VERSION * 100 + RAMJET_SUBMINOR_VERSION)
