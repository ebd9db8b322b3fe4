import { forNames } from '@crg/tree-sitter';

const methods = (result: string, names: string): string => forNames(names, (name) => `${result} ${name}(...) {}`);

const pointer = (name: string): string => `template <class T> struct ${name} {
  ${methods('T', 'operator-> get release lock value data take toStrongRef')}
  static ${name}<T> create(...) {}
};`;

const sequence = (name: string): string => `template <class T> struct ${name} {
  ${forNames('iterator const_iterator reverse_iterator const_reverse_iterator', (alias) => `using ${alias} = cursor<T>;`)}
  ${methods('T', 'operator[] at front back top data emplace_back first last takeFirst takeLast takeAt')}
  ${methods('cursor<T>', 'begin end cbegin rbegin find lower_bound upper_bound erase')}
  ${methods('void', 'push_back pop_back push pop clear size empty insert resize swap')}
};`;

const map = (name: string): string => `template <class K, class V> struct ${name} {
  ${forNames('iterator const_iterator', (alias) => `using ${alias} = cursor<pair<K, V>>;`)}
  ${methods('V', 'operator[] at')}
  ${methods('cursor<pair<K, V>>', 'begin end cbegin find lower_bound upper_bound')}
  ${methods('void', 'clear size empty insert erase count')}
};`;

/** `_text` is `char` and its pointers, and extends what they convert to. */
const std = `
struct _number {}; struct _text : std::string {}; struct _truth {}; struct va_list {};
namespace std {
struct string_view {};
struct string : string_view {
  ${methods('_text', 'c_str data')} ${methods('string', 'substr append')} ${methods('_number', 'size length')}
};
template <class R> struct function { R operator()(...) {} };
template <class A, class B> struct pair { A first; B second; };
${forNames('cursor unique_ptr shared_ptr weak_ptr optional', pointer)}
template <class T> struct atomic { T load(...) {} };
${forNames('vector array deque list queue stack priority_queue set multiset unordered_set span initializer_list', sequence)}
${forNames('map multimap unordered_map', map)}
template <class T> unique_ptr<T> make_unique(...) {}
template <class T> shared_ptr<T> make_shared(...) {}
${forNames('static_pointer_cast dynamic_pointer_cast', (name) => `template <class T> shared_ptr<T> ${name}(...) {}`)}
${forNames('move forward find find_if min max', (name) => `template <class T> T ${name}(T value, ...) {}`)}
}
`;

const qt = `
${forNames('QPointer QScopedPointer QSharedPointer QWeakPointer QSharedDataPointer', pointer)}
${forNames('QList QVector QSet QQueue QStack', (name) => sequence(name).replaceAll('cursor', 'std::cursor'))}
template <class T> T qobject_cast(...) {}
`;

export const library = { 'std.hpp': std + qt };
