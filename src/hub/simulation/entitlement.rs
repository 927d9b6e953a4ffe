//! Who is entitled to what, worked out only from what each client typed and was shown.
//!
//! A client earns a seat, a tournament or an account by its own doing, and its own code and
//! account then open that too. Typing a secret gives a client what the secret opens. What the
//! client had before is still its own, and the secret does not come to open that.

use std::collections::{BTreeMap, BTreeSet};

use crate::hub::{AccountId, Hub, PlayerId, RoomId, SessionId, SshClient, TournamentId};
use crate::protocol::{Command, Event, LoginKey, Notice, Request, ResumeCode};

/// A secret, or something that a secret can open. An account is both.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Token {
    Code(ResumeCode),
    Key(LoginKey),
    SshKey([u8; 32]),
    Account(AccountId),
    Seat(RoomId, PlayerId),
    Entry(TournamentId),
    Hosting(TournamentId),
}

#[derive(Default)]
pub struct Ledger {
    opens: BTreeMap<Token, BTreeSet<Token>>,
    purses: BTreeMap<SessionId, Purse>,
    /// Every code and every key that was shown to anyone, the latest last.
    pub codes: Vec<ResumeCode>,
    pub keys: Vec<LoginKey>,
}

/// What one client is entitled to.
#[derive(Default)]
struct Purse {
    tokens: BTreeSet<Token>,
    /// The codes and accounts that come to open whatever it earns.
    own: BTreeSet<Token>,
    /// The secret in its last line, or in its SSH handshake.
    offered: Option<Token>,
    proved_key: Option<Token>,
}

impl Ledger {
    pub fn connect(&mut self, session: SessionId, ssh: Option<&SshClient>) {
        let proved_key = ssh.and_then(|ssh| ssh.proved_key).map(|key| Token::SshKey(key.0));
        self.purses.insert(session, Purse { offered: proved_key, proved_key, ..Purse::default() });
    }

    pub fn typed(&mut self, session: SessionId, request: &Request) {
        self.purses.get_mut(&session).unwrap().offered = match *request {
            Request::Command(Command::Resume(code)) => Some(Token::Code(code)),
            Request::Command(Command::Login(key) | Command::Relogin(key)) => Some(Token::Key(key)),
            _ => None,
        };
    }

    pub fn shown(&mut self, session: SessionId, event: &Event, hub: &Hub) {
        let held = |is_kind: fn(&Token) -> bool| holdings(hub, session).into_iter().find(is_kind);
        let account = || held(|token| matches!(token, Token::Account(_)));
        let seat = || held(|token| matches!(token, Token::Seat(..)));
        let entry = || held(|token| matches!(token, Token::Entry(_)));
        let hosting = || held(|token| matches!(token, Token::Hosting(_)));
        match *event {
            Event::Notice(Notice::Paired { .. }) => self.earn(session, seat()),
            Event::Notice(Notice::Entered(_)) => self.earn(session, entry()),
            Event::Notice(Notice::TournamentOpened(_)) => self.earn(session, hosting()),
            Event::Key { key, .. } => {
                self.earn(session, account());
                self.give_key(key, account());
            }
            Event::Notice(Notice::SshKeyKept(_)) => {
                let proved_key = self.purses[&session].proved_key.unwrap();
                self.opens.entry(proved_key).or_default().extend(account());
            }
            Event::ResumeCode(code) | Event::Help { code: Some(code), .. } => {
                self.show_code(session, code);
            }
            Event::Notice(Notice::WelcomeBack(_)) => self.welcome_back(session, account()),
            Event::Notice(Notice::LoggedOut(_)) => {
                let purse = self.purses.get_mut(&session).unwrap();
                *purse = Purse { proved_key: purse.proved_key, ..Purse::default() };
            }
            _ => {}
        }
    }

    /// The operator made a new key.
    pub fn rekeyed(&mut self, key: LoginKey, account: AccountId) {
        self.give_key(key, Some(Token::Account(account)));
    }

    /// After a restart the keys open what they did, and a saved seat's codes open that seat.
    pub fn restart(&mut self, hub: &Hub) {
        self.purses.clear();
        self.opens.retain(|secret, _| matches!(secret, Token::Key(_) | Token::SshKey(_)));
        for room in hub.rooms.ids() {
            for id in hub.rooms[room].seats().both() {
                let account = hub.logins.of(id).map(Token::Account);
                let codes = self.codes.iter().filter(|&&code| hub.codes.owner(code) == Some(id));
                for secret in codes.copied().map(Token::Code).chain(account) {
                    let opened = [Token::Seat(room, id)].into_iter().chain(account);
                    self.opens.insert(secret, opened.collect());
                }
            }
        }
    }

    pub fn assert_nobody_trespasses(&mut self, hub: &Hub) {
        self.purses.retain(|&session, _| hub.is_open(session));
        // A page earns a seat unseen, if a friend joins the room where she was waiting.
        for id in hub.players.ids().into_iter().filter(|&id| hub.long_holds.contains(id)) {
            let seat =
                hub.players[id].seat().filter(|&room| hub.rooms[room].kind().name().is_some());
            let own = [hub.codes.of(id).map(Token::Code), hub.logins.of(id).map(Token::Account)];
            for secret in own.into_iter().flatten() {
                self.opens
                    .entry(secret)
                    .or_default()
                    .extend(seat.map(|room| Token::Seat(room, id)));
            }
        }
        for (&session, purse) in &self.purses {
            let holdings = holdings(hub, session);
            assert!(holdings.iter().all(|token| purse.tokens.contains(token)), "{holdings:?}");
        }
    }

    fn earn(&mut self, session: SessionId, token: Option<Token>) {
        let purse = self.purses.get_mut(&session).unwrap();
        for &secret in &purse.own {
            self.opens.entry(secret).or_default().extend(token);
        }
        purse.tokens.extend(token);
        if let Some(account @ Token::Account(_)) = token {
            // An account is the client's own, so it opens what the client already had.
            self.opens.entry(account).or_default().extend(&purse.tokens);
            purse.own.insert(account);
        }
    }

    fn give_key(&mut self, key: LoginKey, account: Option<Token>) {
        self.opens.entry(Token::Key(key)).or_default().extend(account);
        self.keys.push(key);
    }

    fn show_code(&mut self, session: SessionId, code: ResumeCode) {
        let purse = self.purses.get_mut(&session).unwrap();
        self.opens.entry(Token::Code(code)).or_insert_with(|| {
            self.codes.push(code);
            purse.tokens.clone()
        });
        purse.own.insert(Token::Code(code));
    }

    fn welcome_back(&mut self, session: SessionId, account: Option<Token>) {
        let offered = self.purses[&session].offered;
        let opened = self.opened_by(offered);
        let purse = self.purses.get_mut(&session).unwrap();
        purse.tokens.extend(&opened);
        match offered {
            Some(Token::Code(_)) => {
                let is_own = |token: &Token| matches!(token, Token::Code(_) | Token::Account(_));
                purse.own = opened.into_iter().filter(is_own).collect();
            }
            Some(_) => self.earn(session, account.filter(|account| opened.contains(account))),
            None => panic!("only a secret brings anyone back"),
        }
    }

    /// `secret` itself, all that it opens, and all that those open.
    fn opened_by(&self, secret: Option<Token>) -> BTreeSet<Token> {
        let (mut opened, mut to_follow) = (BTreeSet::new(), Vec::from_iter(secret));
        while let Some(token) = to_follow.pop() {
            if opened.insert(token) {
                to_follow.extend(self.opens.get(&token).into_iter().flatten());
            }
        }
        opened
    }
}

/// What the hub lets a session use.
fn holdings(hub: &Hub, session: SessionId) -> Vec<Token> {
    let Some(id) = hub.sessions.player(session) else { return Vec::new() };
    let held = [
        hub.logins.of(id).map(Token::Account),
        hub.players[id].seat().map(|room| Token::Seat(room, id)),
        hub.tournament_of(id).filter(|&own| hub.tournaments[own].has_entrant(id)).map(Token::Entry),
        hub.tournaments.hosted_by(id).map(Token::Hosting),
    ];
    held.into_iter().flatten().collect()
}
