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
        // calamine misreads what follows a chunk whose last group is full, so its end is spelled out until it is not.
        let mut ways = (0..=chunk.len()).rev().map(|copied| tokens(chunk, copied));
        let packed = ways.find(|&(_, full)| !full || chunk.len() < CHUNK);
        let (kind, body) = match packed.filter(|(body, _)| body.len() <= CHUNK) {
            Some((body, _)) => (COMPRESSED, body),
            None => (RAW, [chunk, &vec![0; CHUNK - chunk.len()]].concat()),
        };
        container.extend((kind | (body.len() - 1) as u16).to_le_bytes());
        container.extend(body);
    }
    container
}

/// Groups of eight literal bytes or copies, each group after a byte whose bits tell which are copies. Copies end
/// within the first `copied` bytes. Also gives whether the last group is full.
fn tokens(chunk: &[u8], copied: usize) -> (Vec<u8>, bool) {
    let (mut out, mut last_seen, mut at) = (Vec::new(), HashMap::new(), 0);
    while at < chunk.len() {
        let flags = out.len();
        out.push(0);
        for bit in 0..8 {
            let Some(&literal) = chunk.get(at) else { return (out, false) };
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
    (out, true)
}

/// `None` if it is damaged, or far longer than any module of ours.
pub fn decompress(container: &[u8]) -> Option<Vec<u8>> {
    const LONGEST: usize = 1 << 20;
    let (mut rest, mut out) = (container.strip_prefix(&[1])?, Vec::new());
    while let Some((header, after)) = rest.split_first_chunk() {
        let (header, start) = (u16::from_le_bytes(*header), out.len());
        let body;
        (body, rest) = after.split_at(after.len().min(usize::from(header & 0xFFF) + 1));
        let mut bytes = body.iter().copied();
        if header & 0x8000 == 0 {
            out.extend(&mut bytes);
        }
        while let Some(flags) = bytes.next() {
            for bit in 0..8 {
                let Some(byte) = bytes.next() else { break };
                if flags & 1 << bit == 0 {
                    out.push(byte);
                    continue;
                }
                let token = usize::from(u16::from_le_bytes([byte, bytes.next()?]));
                let length_bits = 16 - (out.len() - start).next_power_of_two().ilog2().clamp(4, 12);
                let from = out.len().checked_sub((token >> length_bits) + 1)?;
                (from..from + token % (1 << length_bits) + SHORTEST_COPY).for_each(|at| out.push(out[at]));
            }
        }
        if out.len() > LONGEST {
            return None;
        }
    }
    Some(out)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_without_repeats_is_all_literals() {
        assert_eq!(compress(b"abcdefghijklmnopqrstuv."), b"\x01\x19\xB0\0abcdefgh\0ijklmnop\0qrstuv.");
    }

    #[test]
    fn several_chunks_come_back() {
        let text: Vec<u8> = (0..3000).flat_map(|number| format!("line {} ", number % 70).into_bytes()).collect();
        assert_eq!(decompress(&compress(&text)), Some(text));
    }

    #[test]
    fn a_short_last_chunk_is_not_padded() {
        for extra in 0..=26 {
            let text: Vec<u8> = std::iter::repeat_n(b' ', CHUNK).chain((b'a'..).take(extra)).collect();
            assert_eq!(decompress(&compress(&text)), Some(text));
        }
    }

    #[test]
    fn a_run_is_one_literal_and_one_copy() {
        assert_eq!(compress(&[b'a'; 73]), [0x01, 0x03, 0xB0, 0x02, b'a', 0x45, 0x00]);
    }
}
