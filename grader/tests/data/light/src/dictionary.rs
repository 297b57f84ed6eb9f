//! A few words, in order.

pub fn words() -> impl Iterator<Item = &'static str> {
    "AA AX AXE CAB CAGE EXACT JAB JACKETS QUIZ SKATE TEA TO TWO ZOO ZOOT".split(' ')
}
