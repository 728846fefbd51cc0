//! An XML tree that is parsed only where it is looked into. The rest is written back as it was read.

use std::borrow::Cow;
use std::fmt::Display;
use std::ops::Range;
use std::str::FromStr;

use quick_xml::escape::{escape, unescape};
use quick_xml::events::Event;
use quick_xml::events::attributes::{Attribute, Attributes};
use quick_xml::{Reader, XmlVersion};

use super::errors::damaged;
use crate::error::Result;

/// Names are compared without their prefixes.
#[derive(Clone)]
pub struct Element<'a> {
    /// The start tag, without its brackets.
    tag: Cow<'a, str>,
    content: Content<'a>,
}

#[derive(Clone)]
enum Content<'a> {
    Source(Cow<'a, str>),
    Children(Vec<Element<'a>>),
}

fn local(name: &str) -> &str {
    name.rsplit_once(':').map_or(name, |(_, local)| local)
}

/// The elements of a text, one after the other. `is_wanted` says which to take whole. The others are looked into.
pub fn elements<'a>(
    source: &'a str,
    is_wanted: impl FnMut(&str) -> bool,
) -> impl Iterator<Item = Result<(Range<usize>, Element<'a>)>> {
    elements_and_tags(source, is_wanted, "")
}

/// Like `elements`. Those named `opened` are given without their content, which is looked into.
pub fn elements_and_tags<'a>(
    source: &'a str,
    mut is_wanted: impl FnMut(&str) -> bool,
    opened: &'static str,
) -> impl Iterator<Item = Result<(Range<usize>, Element<'a>)>> {
    let mut reader = Reader::from_str(source);
    let mut next = move || loop {
        let start = reader.buffer_position() as usize;
        let (tag, content) = match reader.read_event()? {
            Event::Eof => return Ok(None),
            Event::Empty(tag) if is_wanted(tag.local_name().as_ref()) => {
                (start + 1..reader.buffer_position() as usize - 2, 0..0)
            }
            Event::Start(tag) if tag.local_name().as_ref() == opened => {
                (start + 1..reader.buffer_position() as usize - 1, 0..0)
            }
            Event::Start(tag) if is_wanted(tag.local_name().as_ref()) => {
                let end = reader.buffer_position() as usize - 1;
                let content = reader.read_to_end(tag.name())?;
                (start + 1..end, content.start as usize..content.end as usize)
            }
            _ => continue,
        };
        let element = Element { tag: source[tag].into(), content: Content::Source(source[content].into()) };
        return Ok::<_, quick_xml::Error>(Some((start..reader.buffer_position() as usize, element)));
    };
    let mut has_failed = false;
    std::iter::from_fn(move || {
        let found = if has_failed { None } else { next().map_err(damaged).transpose() };
        has_failed |= matches!(found, Some(Err(_)));
        found
    })
}

/// Lets `change` edit each element of these names, at any depth. `None` if it returned false for all of them.
pub fn rewrite(source: &str, names: &[&str], mut change: impl FnMut(&mut Element) -> bool) -> Result<Option<String>> {
    let (mut out, mut copied) = (String::new(), 0);
    for found in elements(source, |name| names.contains(&name)) {
        let (span, mut element) = found?;
        if change(&mut element) {
            out += &source[copied..span.start];
            element.write(&mut out);
            copied = span.end;
        }
    }
    Ok((copied > 0).then(|| out + &source[copied..]))
}

impl<'a> Element<'a> {
    pub fn new(name: &'a str) -> Self {
        Self { tag: name.into(), content: Content::Source("".into()) }
    }

    /// The root of a document. New elements have no prefix, so its namespace is made the default one.
    pub fn parse(source: &'a str) -> Result<Self> {
        let (_, mut root) = elements(source, |_| true).next().ok_or_else(|| damaged("a part is empty"))??;
        if let Some(namespace) = root.namespace().filter(|_| root.exact_attribute("xmlns").is_none()) {
            root.tag.to_mut().push_str(&format!(r#" xmlns="{}""#, escape(namespace)));
        }
        Ok(root)
    }

    fn full_name(&self) -> &str {
        &self.tag[..self.tag.bytes().position(|byte| byte.is_ascii_whitespace()).unwrap_or(self.tag.len())]
    }

    pub fn name(&self) -> &str {
        local(self.full_name())
    }

    /// Only where the element declares it.
    pub fn namespace(&self) -> Option<String> {
        let key = self.full_name().split_once(':').map_or("xmlns".into(), |(prefix, _)| format!("xmlns:{prefix}"));
        self.exact_attribute(&key)
    }

    fn attributes(&self) -> impl Iterator<Item = Attribute<'_>> {
        let mut attributes = Attributes::new(&self.tag, self.full_name().len());
        attributes.with_checks(false);
        attributes.map_while(Result::ok)
    }

    pub fn attribute_count(&self) -> usize {
        self.attributes().count()
    }

    pub fn exact_attribute(&self, key: &str) -> Option<String> {
        self.attributes().find(|it| it.key.as_ref() == key).map(|it| it.value.into_owned())
    }

    pub fn get(&self, name: &str) -> Option<Cow<'_, str>> {
        let found =
            self.attributes().find(|it| local(it.key.as_ref()) == name && !it.key.as_ref().starts_with("xmlns"));
        found?.normalized_value(XmlVersion::Implicit1_0).ok()
    }

    pub fn value<T: FromStr>(&self, name: &str) -> Option<T> {
        self.get(name)?.trim().parse().ok()
    }

    pub fn has(&self, name: &str, value: &str) -> bool {
        self.get(name).is_some_and(|found| found == value)
    }

    pub fn flag(&self, name: &str) -> Option<bool> {
        self.get(name).map(|value| value == "1" || value == "true")
    }

    /// The values of these attributes, still escaped. One pass finds them all.
    pub fn raw_values<const N: usize>(&self, keys: [&str; N]) -> [Option<Cow<'_, str>>; N] {
        let mut values = [const { None }; N];
        for attribute in self.attributes() {
            if let Some(index) = keys.iter().position(|key| *key == attribute.key.as_ref()) {
                values[index] = Some(attribute.value);
            }
        }
        values
    }

    /// An attribute that is there keeps its place. `value` is escaped.
    fn replace(&mut self, key: &str, value: Option<&str>) -> &mut Self {
        if !self.attributes().any(|it| it.key.as_ref() == key) {
            value.inspect(|value| self.tag.to_mut().extend([" ", key, "=\"", value, "\""]));
            return self;
        }
        let mut tag = self.full_name().to_owned();
        for other in self.attributes() {
            let value = if other.key.as_ref() == key { value } else { Some(&*other.value) };
            value.inspect(|value| tag.extend([" ", other.key.as_ref(), "=\"", &value.replace('"', "&quot;"), "\""]));
        }
        self.tag = tag.into();
        self
    }

    pub fn unset(&mut self, key: &str) -> &mut Self {
        self.replace(key, None)
    }

    pub fn set(&mut self, key: &str, value: impl Display) -> &mut Self {
        self.replace(key, Some(&escape(value.to_string())))
    }

    pub fn with(mut self, key: &str, value: impl Display) -> Self {
        self.set(key, value);
        self
    }

    /// Its content as XML, unless that has been edited as elements.
    pub fn source(&self) -> &str {
        match &self.content {
            Content::Source(source) => source,
            Content::Children(_) => "",
        }
    }

    pub fn set_source(&mut self, xml: impl Into<Cow<'a, str>>) {
        self.content = Content::Source(xml.into());
    }

    pub fn with_source(mut self, xml: impl Into<Cow<'a, str>>) -> Self {
        self.set_source(xml);
        self
    }

    /// Of an element without children.
    pub fn text(&self) -> Cow<'_, str> {
        let source = self.source();
        let data = source.strip_prefix("<![CDATA[").and_then(|rest| rest.strip_suffix("]]>"));
        data.map_or_else(|| unescape(source).unwrap_or(source.into()), Cow::from)
    }

    pub fn set_text(&mut self, text: &str) {
        self.set_source(escape(text).into_owned());
    }

    pub fn children(&self) -> Vec<Element<'_>> {
        match &self.content {
            Content::Source(source) if source.is_empty() => Vec::new(),
            // The whole was checked when this element was read.
            Content::Source(source) => elements(source, |_| true).flatten().map(|(_, child)| child).collect(),
            Content::Children(children) => children.clone(),
        }
    }

    pub fn child(&self, name: &str) -> Option<Element<'_>> {
        self.children().into_iter().find(|child| child.name() == name)
    }

    pub fn children_mut(&mut self) -> &mut Vec<Self> {
        match &self.content {
            Content::Source(Cow::Borrowed(source)) => {
                self.content = Content::Children(elements(source, |_| true).flatten().map(|(_, it)| it).collect());
            }
            Content::Source(_) => {
                self.content = Content::Children(self.children().into_iter().map(Element::into_owned).collect());
            }
            Content::Children(_) => {}
        }
        match &mut self.content {
            Content::Children(children) => children,
            Content::Source(_) => unreachable!("it has just been parsed"),
        }
    }

    pub fn child_mut(&mut self, name: &str) -> Option<&mut Self> {
        self.children_mut().iter_mut().find(|child| child.name() == name)
    }

    /// Adds the child if it is missing. `order` is that of the schema, at least up to this child.
    pub fn ensure(&mut self, name: &'a str, order: &[&str]) -> &mut Self {
        let children = self.children_mut();
        let index = children.iter().position(|child| child.name() == name).unwrap_or_else(|| {
            let earlier = &order[..order.iter().position(|other| *other == name).unwrap_or(order.len())];
            let index = children.iter().rposition(|child| earlier.contains(&child.name())).map_or(0, |last| last + 1);
            children.insert(index, Self::new(name));
            index
        });
        &mut children[index]
    }

    /// Removes a list that has become empty, which the schemas forbid, and corrects the count of one that has not.
    pub fn tidy_list(&mut self, name: &str) {
        self.children_mut().retain_mut(|list| {
            let count = if list.name() == name { list.children_mut().len() } else { return true };
            if list.get("count").is_some() {
                list.set("count", count);
            }
            count > 0
        });
    }

    pub fn into_owned(self) -> Element<'static> {
        let content = match self.content {
            Content::Source(source) => Content::Source(source.into_owned().into()),
            Content::Children(children) => Content::Children(children.into_iter().map(Self::into_owned).collect()),
        };
        Element { tag: self.tag.into_owned().into(), content }
    }

    pub fn write(&self, out: &mut String) {
        out.extend(["<", &self.tag, ">"]);
        match &self.content {
            Content::Source(source) if source.is_empty() => return out.insert(out.len() - 1, '/'),
            Content::Source(source) => out.push_str(source),
            Content::Children(children) => children.iter().for_each(|child| child.write(out)),
        }
        out.extend(["</", self.full_name(), ">"]);
    }

    pub fn to_document(&self) -> String {
        let mut out = String::new();
        self.write(&mut out);
        out
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_not_edited_comes_back_as_it_was() {
        let mut root =
            Element::parse(r#"<?xml version="1.0"?><x:a xmlns:x="n"><x:b k='"'> <?p?><q/></x:b><x:d/></x:a>"#).unwrap();
        root.ensure("c", &["b", "c", "d"]).set("v", "<&>").set_text("1<2");
        root.child_mut("b").unwrap().set("j", 1).unset("j");
        let expected =
            r#"<x:a xmlns:x="n" xmlns="n"><x:b k="&quot;"> <?p?><q/></x:b><c v="&lt;&amp;&gt;">1&lt;2</c><x:d/></x:a>"#;
        assert_eq!(root.to_document(), expected);
    }

    #[test]
    fn broken_nesting_is_an_error() {
        assert!(Element::parse("<a><b></a>").is_err() && Element::parse("<a><b/>").is_err());
    }
}
