// Counts how often each word comes in a text, and lists the commonest.
#include <ramjet/ramjet.h>

#include <exception>
#include <iostream>
#include <string_view>

#include "where.h"

namespace {

// A word is known by where it starts. The text ends in a space, so every word does.
struct starts_word {
  const char* text;

  RAMJET_HOST_DEVICE bool operator()(int i) const {
    return text[i] != ' ' && (i == 0 || text[i - 1] == ' ');
  }
};

// Negative, zero or positive, as the first word comes before the second, is the same, or comes
// after.
RAMJET_HOST_DEVICE int compare(const char* a, const char* b) {
  for (; *a == *b && *a != ' '; ++a) ++b;
  return *a - *b;
}

struct word_before {
  const char* text;

  RAMJET_HOST_DEVICE bool operator()(int a, int b) const { return compare(text + a, text + b) < 0; }
};

struct same_word {
  const char* text;

  RAMJET_HOST_DEVICE bool operator()(int a, int b) const {
    return compare(text + a, text + b) == 0;
  }
};

}  // namespace

int main() try {
  say_where();

  constexpr std::string_view sample =
      "the air goes in the front and the flame goes out the back and so the jet goes on ";
  const ramjet::device_vector<char> letters(sample.begin(), sample.end());
  const char* const text = ramjet::raw_pointer_cast(letters.data());

  const ramjet::counting_iterator<int> places(0);
  ramjet::device_vector<int> starts(sample.size());
  starts.erase(
      ramjet::copy_if(places, places + std::ssize(sample), starts.begin(), starts_word{text}),
      starts.end());

  // Sorting brings the copies of each word together.
  ramjet::sort(starts.begin(), starts.end(), word_before{text});
  ramjet::device_vector<int> words(starts.size());
  ramjet::device_vector<int> counts(starts.size());
  const auto ends =
      ramjet::reduce_by_key(starts.begin(), starts.end(), ramjet::make_constant_iterator(1),
                            words.begin(), counts.begin(), same_word{text});
  std::cout << starts.size() << " words, " << ends.first - words.begin() << " different\n";

  // Sorts are stable, so words that are equally common stay in alphabetical order.
  ramjet::sort_by_key(counts.begin(), ends.second, words.begin(), ramjet::greater<>{});
  for (int rank = 0; rank < 4; ++rank) {
    const std::string_view rest = sample.substr(static_cast<int>(words[rank]));
    std::cout << rest.substr(0, rest.find(' ')) << ' ' << static_cast<int>(counts[rank]) << '\n';
  }
} catch (const std::exception& error) {
  std::cerr << "word_count: " << error.what() << '\n';
  return 1;
}
