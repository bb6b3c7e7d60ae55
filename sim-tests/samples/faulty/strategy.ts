import { move } from 'sandtable/wargame';

export default class OffTheBoard {
  decide() {
    return move('south');
  }
}
