//! The compression of [MS-OVBA] 2.4.1, in which a VBA project's streams must be stored.

use std::collections::HashMap;

const CHUNK: usize = 4096;
const SHORTEST_COPY: usize = 3;

pub fn compress(bytes: &[u8]) -> Vec<u8> {
    const SIGNATURE: u8 = 1;
    const RAW: u16 = 0x3000;
    const COMPRESSED: u16 = 0xB000;
    let mut container = vec![SIGNATURE];
    for chunk in bytes.chunks(CHUNK) {
        // calamine misreads a chunk whose last group is full, so the end is spelled out until that is not so.
        let packed = (0..=chunk.len()).rev().find_map(|copied| tokens(chunk, copied));
        let (kind, body) = match packed.filter(|body| body.len() <= CHUNK) {
            Some(body) => (COMPRESSED, body),
            None => (RAW, [chunk, &vec![0; CHUNK - chunk.len()]].concat()),
        };
        container.extend((kind | (body.len() - 1) as u16).to_le_bytes());
        container.extend(body);
    }
    container
}

/// Groups of eight literal bytes or copies, each group after a byte whose bits tell which are copies. Copies end
/// within the first `copied` bytes. `None` if the last group is full.
fn tokens(chunk: &[u8], copied: usize) -> Option<Vec<u8>> {
    let (mut out, mut last_seen, mut at) = (Vec::new(), HashMap::new(), 0);
    while at < chunk.len() {
        let flags = out.len();
        out.push(0);
        for bit in 0..8 {
            let Some(&literal) = chunk.get(at) else { return Some(out) };
            let earlier = chunk[..copied].get(at..at + SHORTEST_COPY).and_then(|start| last_seen.insert(start, at));
            let Some(from) = earlier else {
                out.push(literal);
                at += 1;
                continue;
            };
            // The further into the chunk, the more of a copy's 16 bits go to its distance.
            let length_bits = 16 - at.next_power_of_two().ilog2().max(4);
            let alike = chunk[from..].iter().zip(&chunk[at..copied]).take_while(|(one, other)| one == other).count();
            let length = alike.min((1 << length_bits) - 1 + SHORTEST_COPY);
            out.extend((((at - from - 1) << length_bits | (length - SHORTEST_COPY)) as u16).to_le_bytes());
            out[flags] |= 1 << bit;
            at += length;
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_without_repeats_is_all_literals() {
        assert_eq!(compress(b"abcdefghijklmnopqrstuv."), b"\x01\x19\xB0\0abcdefgh\0ijklmnop\0qrstuv.");
    }

    #[test]
    fn a_run_is_one_literal_and_one_copy() {
        assert_eq!(compress(&[b'a'; 73]), [0x01, 0x03, 0xB0, 0x02, b'a', 0x45, 0x00]);
    }
}
