// Encodes a text as runs of equal letters, and decodes it again.
#include <ramjet/ramjet.h>

#include <iostream>
#include <stdexcept>
#include <string_view>

#include "print.h"
#include "where.h"

int main() try {
  say_where();

  constexpr std::string_view sample = "aaabbbbbcddeeeeeeeeeff";
  const ramjet::device_vector<char> text(sample.begin(), sample.end());

  // A run's length is a sum of ones.
  ramjet::device_vector<char> letters(text.size());
  ramjet::device_vector<int> lengths(text.size());
  const auto ends =
      ramjet::reduce_by_key(text.begin(), text.end(), ramjet::make_constant_iterator(1),
                            letters.begin(), lengths.begin());
  letters.erase(ends.first, letters.end());
  lengths.erase(ends.second, lengths.end());
  print("letters", letters);
  print("lengths", lengths);

  // To decode, write each run's number where it starts. A running maximum fills in the rest.
  ramjet::device_vector<int> starts(lengths.size());
  ramjet::exclusive_scan(lengths.begin(), lengths.end(), starts.begin());
  print("starts", starts);
  ramjet::device_vector<int> runs(ramjet::reduce(lengths.begin(), lengths.end()), 0);
  ramjet::sequence(ramjet::make_permutation_iterator(runs.begin(), starts.begin()),
                   ramjet::make_permutation_iterator(runs.begin(), starts.end()));
  ramjet::inclusive_scan(runs.begin(), runs.end(), runs.begin(), ramjet::maximum<>{});

  const ramjet::device_vector<char> decoded(
      ramjet::make_permutation_iterator(letters.begin(), runs.begin()),
      ramjet::make_permutation_iterator(letters.begin(), runs.end()));
  if (decoded != text) throw std::logic_error("decoding gives another text");
  std::cout << "Decoding gives the text back.\n";
} catch (const std::exception& error) {
  std::cerr << "run_length_encoding: " << error.what() << '\n';
  return 1;
}
