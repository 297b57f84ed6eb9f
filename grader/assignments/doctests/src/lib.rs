/// A ticket for some rides.
#[derive(Debug, PartialEq)]
pub struct Ticket {
    rides: u32,
}

impl Ticket {
    /// A ticket for so many rides.
    ///
    /// ```
    /// use tickets::Ticket;
    /// assert_ne!(Ticket::new(2), Ticket::new(3));
    /// ```
    ///
    /// There must be at least one.
    ///
    /// ```should_panic
    /// tickets::Ticket::new(0);
    /// ```
    pub fn new(rides: u32) -> Self {
        assert!(rides > 0, "a ticket needs a ride");
        Self { rides }
    }

    /// Takes one ride, and gives back a ticket for the rest, if any is left.
    ///
    /// ```
    /// use tickets::Ticket;
    /// assert_eq!(Ticket::new(3).punch(), Some(Ticket::new(2)));
    /// assert_eq!(Ticket::new(1).punch(), None);
    /// ```
    ///
    /// The old ticket is gone, so nobody rides twice on it.
    ///
    /// ```compile_fail
    /// let ticket = tickets::Ticket::new(1);
    /// ticket.punch();
    /// ticket.punch();
    /// ```
    pub fn punch(self) -> Option<Self> {
        let rides = self.rides - 1;
        (rides > 0).then_some(Self { rides })
    }
}
