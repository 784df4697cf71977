#pragma once

#include <ramjet/ramjet.h>

#include <cstddef>
#include <iostream>

// Prints `label = items`, or with `columns` a matrix under its label.
template <class T>
void print(const char* label, const ramjet::device_vector<T>& items, std::size_t columns = 0) {
  const ramjet::host_vector<T> copy = items;
  std::cout << label << " =";
  for (std::size_t i = 0; i < copy.size(); ++i)
    std::cout << (columns > 0 && i % columns == 0 ? "\n  " : " ") << copy[i];
  std::cout << '\n';
}
