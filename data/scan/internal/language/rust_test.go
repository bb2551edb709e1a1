package language

import "testing"

func TestRust(t *testing.T) {
	checkExamples(t, "a.rs", []example{
		{"attributes", `
			/// What goes wrong at a till.
			#[derive(Debug, Error)]
			pub enum TillError {
				/// The drawer has no coins.
				#[error("drawer {0} is empty")]
				Empty(u32),
				#[error("jammed")]
				Jam { slot: u8 },
				#[error(transparent)]
				Io(#[from] io::Error),
			}
			#[derive(Error)]
			#[error("no power")]
			pub(crate) struct Dark;`, []string{
			"drawer {0} is empty | TillError::Empty # The drawer has no coins.", "jammed | TillError::Jam # What goes wrong at a till.", "no power | Dark",
		}},
		{"macros and methods", `
			fn f() {
				anyhow::bail!("coin {coin:?} is bent");
				ensure!(name != "two words", "no till {}", name);
				assert_eq!(a, "not this", "counts differ");
				panic!(concat!("no ", "coins"));
				key.expect("needs a key");
				read().context("reading the till").with_context(|| format!("till {id}"))?;
				tracing::error!(target: "the till", till = %id, "count failed");
				println!("all is well");
			}`, []string{
			"coin {coin:?} is bent", "no till {}", "counts differ | panic", "no coins | panic", "needs a key | panic",
			"reading the till", "till {id}", "count failed | log",
		}},
		{"constructors", `
			fn f() {
				let msg = format!("short by {n}");
				Err(TillError::Count(msg));
				Err(io::Error::new(ErrorKind::Other, "drawer stuck"));
				Err(TillError::Jam { slot: 1, reason: "bent coin".to_string() });
				Err(Refusal::Late(String::from("shop is shut")));
				Err("no coins".into());
				x.ok_or_else(|| "no till ".to_owned() + &name);
				x.ok_or_else(|| { internal(format!("lost {id}")) });
				Err(till.refuse("wrong key").into());
				x.map_err(|e| { debug!("not an error"); if e.late { "too late" } else { "too early" } });
				Err(match coin { Bent => "is bent", _ => "is fake" });
			}
			impl<'a> fmt::Display for TillError<'a> {
				fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result { write!(f, "till {} broke", self.0) }
			}
			impl Display for Coin { fn fmt(&self, f: &mut Formatter) -> Result { write!(f, "a coin") } }`, []string{
			"short by {n} | TillError::Count", "drawer stuck | Error", "bent coin | TillError::Jam", "shop is shut | Late",
			"no coins", "no till {name}", "lost {id}", "wrong key", "too late", "too early", "is bent", "is fake",
			"till {} broke | TillError",
		}},
		{"literals", `
			//! About the module.
			/// Counts.
			/// ´´´
			/// panic!("in a comment");
			/// ´´´
			#[inline]
			pub async fn f<'a>(x: &'a str) {
				/* /* nested */ panic!("in a comment") */
				let quotes = ['"', '\'', '}', b'(', 'é'];
				'outer: loop { r#type(br#"panic!("in a string")"#) }
				bail!(r#"raw "text" \n"#);
			}
			fn g() { bail!("one \
			                line \u{e9}\x21") }`,
			[]string{"raw \"text\" \\n # Counts.\n```\npanic!(\"in a comment\");\n```", "one line é!"}},
		{"tests", `
			#[cfg(test)]
			use x::y;
			struct S { #[cfg(test)] probe: u8, coins: u8 }
			#[cfg(not(test))]
			fn kept() { panic!("in the product") }
			#[cfg(all(test, unix))]
			mod tests { fn f() { panic!("in a test") } }
			#[tokio::test]
			async fn t() { panic!("in a test") }
			mod checks { #![cfg(test)] fn f() { panic!("in a test") } }
			fn after() { panic!("after the tests") }`, []string{"in the product | panic", "after the tests | panic"}},
	})
}
